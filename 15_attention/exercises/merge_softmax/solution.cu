#include <cmath>

struct State {
  float largest;  // of the values
  float sum;      // of exp(value - largest)
};

__device__ State merge(State a, State b) {
  const float largest = fmaxf(a.largest, b.largest);
  // Both are empty, and infinity less infinity would be NaN.
  if (largest == -INFINITY) return a;
  // exp(value - old) * exp(old - new) is exp(value - new), and the second factor is at most 1.
  return {largest, a.sum * expf(a.largest - largest) + b.sum * expf(b.largest - largest)};
}
