// Every rung of stages 06 to 08, at sizes that fill their blocks and at sizes that do not.
#include <cstdint>

#include "../../../../06_bandwidth/add.cuh"
#include "../../../../07_transpose/transpose.cuh"
#include "../../../../08_reduction/sum.cuh"
#include "buffers.cuh"

constexpr unsigned block_size = 256;

template <typename T>
void add_every_way(const T* a, const T* b, T* c, std::size_t n) {
  for (const auto& rung : add_ladder<T>) rung.launch(a, b, c, n, block_size);
}

int main() {
  const Buffer a;
  const Buffer b;
  const Buffer c;
  add_every_way(a.as(), b.as(), c.as(), 4096);
  add_every_way(a.as() + 1, b.as() + 1, c.as() + 1, 3001);
  add_every_way(a.as<std::uint8_t>(), b.as<std::uint8_t>(), c.as<std::uint8_t>(), 3001);
  for (const Shape shape : {Shape{64, 64}, Shape{70, 45}}) {
    for (const auto& rung : transpose_ladder) {
      launch_transpose(rung.kernel, a.as(), c.as(), shape, block_size);
    }
  }
  for (const auto& rung : sum_ladder) {
    launch_sum(rung.kernel, a.as(), 8192, c.as(), block_size);
    launch_sum(rung.kernel, a.as() + 1, 5003, c.as(), block_size);
  }
  return cudaDeviceSynchronize() != cudaSuccess;
}
