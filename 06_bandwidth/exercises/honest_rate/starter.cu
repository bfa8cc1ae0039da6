#include <algorithm>
#include <cstddef>
#include <vector>

// The GB/s of y[i] = a * x[i] + y[i] on n floats. run_ms() runs it once, and returns its time.
double saxpy_rate(std::size_t n, unsigned samples, float (*run_ms)()) {
  // TODO: Count every byte that moves, and divide by the time of a typical call.
  std::vector<double> milliseconds(samples);
  for (double& sample : milliseconds) sample = run_ms();

  double total = 0;
  for (const double sample : milliseconds) total += sample;
  const double seconds = total / samples / 1e3;

  const double bytes = 2.0 * n * sizeof(float);  // x and y
  return bytes / seconds / 1e9;
}
