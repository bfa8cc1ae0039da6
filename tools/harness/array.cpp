#include "array.cuh"

#include <cstdlib>

#include "session.hpp"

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

}  // namespace

std::string Elements::bytes() const { return {static_cast<const char*>(data), count * width}; }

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
  if (layout_.memory_ == Memory::pageable) {
    initial_.copy(allocation_, initial_.size());
    return;
  }
  require(cudaMemcpy(allocation_, initial_.data(), initial_.size(), cudaMemcpyDefault));
  require(cudaDeviceSynchronize());  // a non-blocking stream would not wait for the copy
}

const void* Storage::on_host() const {
  const char* start = allocation_;
  if (layout_.memory_ == Memory::device && !initial_.empty()) {
    fetched_.resize(initial_.size());
    require(cudaDeviceSynchronize());
    require(cudaMemcpy(fetched_.data(), allocation_, fetched_.size(), cudaMemcpyDeviceToHost));
    start = fetched_.data();
  }
  if (initial_.compare(0, lead_bytes_, start, lead_bytes_) != 0) {
    fail("out_of_bounds", "Memory just before " + name_ + "[0] was overwritten.");
  }
  return start + lead_bytes_;
}

}  // namespace harness
