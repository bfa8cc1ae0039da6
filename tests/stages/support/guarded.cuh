// An output buffer that shows both elements left unwritten and writes beside it.
#pragma once

#include <cstddef>
#include <vector>

#include "../../../common/buffer.cuh"
#include "../../../common/cuda_check.cuh"

// Every byte starts as 0xFF, which makes a float or a double NaN.
template <typename T, typename Memory = DeviceMemory>
class GuardedOutput {
 public:
  // data() is `shift` elements past a 256-byte boundary.
  explicit GuardedOutput(std::size_t size, std::size_t shift = 0)
      : size_(size), front_(guard_length + shift), buffer_(front_ + size + guard_length) {
    CUDA_CHECK(cudaMemset(buffer_.data(), poison, buffer_.bytes()));
    CUDA_CHECK(cudaDeviceSynchronize());
  }

  T* data() { return buffer_.data() + front_; }

  std::vector<T> values() const { return read<T>(front_, size_); }

  bool guards_intact() const {
    return poisoned(0, front_) && poisoned(front_ + size_, guard_length);
  }

 private:
  static constexpr unsigned char poison = 0xFF;
  static constexpr std::size_t guard_length = 1024;  // the largest block

  template <typename As>
  std::vector<As> read(std::size_t first, std::size_t count) const {
    std::vector<As> host(count * sizeof(T) / sizeof(As));
    CUDA_CHECK(
        cudaMemcpy(host.data(), buffer_.data() + first, count * sizeof(T), cudaMemcpyDefault));
    return host;
  }

  bool poisoned(std::size_t first, std::size_t count) const {
    return read<unsigned char>(first, count) ==
           std::vector<unsigned char>(count * sizeof(T), poison);
  }

  std::size_t size_;
  std::size_t front_;
  Buffer<T, Memory> buffer_;
};
