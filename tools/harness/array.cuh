// The arrays that a check hands to an answer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace harness {

enum class Memory : std::uint8_t { device, pageable, pinned, managed };

// How an array is kept. Write `Memory::pinned`, or `Layout().columns(width).offset(1)`.
class Layout {
 public:
  Layout(Memory memory = Memory::device) : memory_(memory) {}

  // Makes messages say [row][column].
  Layout& columns(std::size_t count) {
    columns_ = count;
    return *this;
  }

  // Starts the array this many elements into its allocation, so that it is not aligned.
  Layout& offset(std::size_t elements) {
    offset_ = elements;
    return *this;
  }

 private:
  friend class Storage;

  Memory memory_;
  std::size_t columns_ = 0;
  std::size_t offset_ = 0;
};

// Fills outputs, so that an element that nobody wrote is wrong, and can be told apart.
constexpr char poison = '\xFB';

// One allocation, as bytes.
class Storage {
 public:
  Storage(std::string name, const std::string& bytes, std::size_t element_bytes, Layout layout);
  ~Storage();
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;

  const std::string& name() const { return name_; }
  std::size_t columns() const { return layout_.columns_; }
  std::string initial() const { return initial_.substr(lead_bytes_); }
  void* data() const { return allocation_ + lead_bytes_; }

  // Puts back what it held at the start.
  void restore() const;

  // Waits for the GPU only to read device memory. For the other kinds, that is the answer's job.
  void read(void* destination) const;

 private:
  std::string name_;
  Layout layout_;
  std::size_t lead_bytes_;
  std::string initial_;  // the lead, then the array
  char* allocation_;
};

// Valid for as long as the Trial that made it.
template <typename T>
class Array {
 public:
  Array(const Storage& storage, std::vector<T> initial)
      : storage_(&storage), initial_(std::move(initial)) {}

  // The pointer to give to the answer.
  T* data() const { return static_cast<T*>(storage_->data()); }
  std::size_t size() const { return initial_.size(); }

  // What it held before the answer ran, for working out what to expect.
  const std::vector<T>& initial() const { return initial_; }
  const T& operator[](std::size_t i) const { return initial_[i]; }

  // What it holds now.
  std::vector<T> read() const {
    std::vector<T> values(size());
    storage_->read(values.data());
    return values;
  }

  const Storage& storage() const { return *storage_; }

 private:
  const Storage* storage_;
  std::vector<T> initial_;
};

template <typename T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

}  // namespace harness
