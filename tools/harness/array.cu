#include "array.cuh"

#include <cstdlib>

#include "session.cuh"

namespace harness {
namespace {

char* allocate(Memory memory, std::size_t bytes) {
  void* allocation = nullptr;
  if (bytes == 0) return nullptr;
  if (memory == Memory::device) require(cudaMalloc(&allocation, bytes));
  if (memory == Memory::pinned) require(cudaMallocHost(&allocation, bytes));
  if (memory == Memory::managed) require(cudaMallocManaged(&allocation, bytes));
  if (memory == Memory::pageable) allocation = std::malloc(bytes);
  return static_cast<char*>(allocation);
}

void release(Memory memory, void* allocation) {
  if (memory == Memory::pageable) {
    std::free(allocation);
  } else {
    require(memory == Memory::pinned ? cudaFreeHost(allocation) : cudaFree(allocation));
  }
}

// A plain loop, which the simulator watches for reads that come too early.
void read_on_host(char* seen, const char* result, std::size_t bytes) {
  for (std::size_t i = 0; i < bytes; ++i) {
    seen[i] = result[i];  // the check reads your result here, once your function has returned
  }
}

}  // namespace

Storage::Storage(std::string name, const std::string& bytes, std::size_t element_bytes,
                 Layout layout)
    : name_(std::move(name)),
      layout_(layout),
      lead_bytes_(layout.offset_ * element_bytes),
      initial_(std::string(lead_bytes_, poison) + bytes),
      allocation_(allocate(layout.memory_, initial_.size())) {
  restore();
}

Storage::~Storage() { release(layout_.memory_, allocation_); }

void Storage::restore() const {
  if (initial_.empty()) return;
  if (layout_.memory_ == Memory::device) {
    require(cudaMemcpy(allocation_, initial_.data(), initial_.size(), cudaMemcpyHostToDevice));
    require(cudaDeviceSynchronize());  // a non-blocking stream would not wait for the copy
  } else {
    initial_.copy(allocation_, initial_.size());
  }
}

void Storage::read(void* destination) const {
  if (initial_.empty()) return;
  std::string seen(initial_.size(), poison);
  if (layout_.memory_ == Memory::device) {
    require(cudaDeviceSynchronize());
    require(cudaMemcpy(seen.data(), allocation_, seen.size(), cudaMemcpyDeviceToHost));
  } else {
    read_on_host(seen.data(), allocation_, seen.size());
  }
  if (seen.find_first_not_of(poison) < lead_bytes_) {
    fail("out_of_bounds", "Memory just before " + name_ + "[0] was overwritten.");
  }
  seen.copy(static_cast<char*>(destination), seen.size() - lead_bytes_, lead_bytes_);
}

}  // namespace harness
