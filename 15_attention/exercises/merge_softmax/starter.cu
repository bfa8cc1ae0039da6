#include <cmath>

struct State {
  float largest;  // of the values
  float sum;      // of exp(value - largest)
};

__device__ State merge(State a, State b) {
  // TODO: Return the state of all the values of a and of b.
  return a;
}
