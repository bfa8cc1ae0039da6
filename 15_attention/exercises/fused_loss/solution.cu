#include <cfloat>
#include <cmath>
#include <cstddef>

#include "reduce.cuh"

constexpr unsigned block_size = 128;

// A block for each row.
__global__ void loss_kernel(const float* scores, const unsigned* targets, float* losses,
                            unsigned columns) {
  const float* x = scores + std::size_t{blockIdx.x} * columns;

  // An online softmax finds this thread's largest score and its sum in the same pass.
  float my_largest = -FLT_MAX;
  float my_sum = 0;
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) {
    const float score = x[i];
    const float raised = fmaxf(my_largest, score);
    my_sum = my_sum * expf(my_largest - raised) + expf(score - raised);
    my_largest = raised;
  }
  const float largest = block_reduce<Max>(my_largest);
  const float sum = block_reduce<Sum>(my_sum * expf(my_largest - largest));

  // Only one probability is needed, so there is no second pass.
  if (threadIdx.x == 0) losses[blockIdx.x] = largest - x[targets[blockIdx.x]] + logf(sum);
}

// scores is rows by columns. All three arrays are in device memory.
void cross_entropy(const float* scores, const unsigned* targets, float* losses, unsigned rows,
                   unsigned columns) {
  loss_kernel<<<rows, block_size>>>(scores, targets, losses, columns);
}
