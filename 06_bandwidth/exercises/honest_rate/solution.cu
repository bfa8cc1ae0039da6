#include <algorithm>
#include <cstddef>
#include <vector>

// The GB/s of y[i] = a * x[i] + y[i] on n floats. run_ms() runs it once, and returns its time.
double saxpy_rate(std::size_t n, unsigned samples, float (*run_ms)()) {
  run_ms();  // pays for loading the kernel, which says nothing about the memory

  std::vector<double> milliseconds(samples);
  for (double& sample : milliseconds) sample = run_ms();

  // A disturbed call drags a mean along with it, but moves the median by one place at most.
  std::sort(milliseconds.begin(), milliseconds.end());
  const double seconds = milliseconds[samples / 2] / 1e3;

  // Count trips over the bus, and not arrays: x is read, and y is both read and written.
  const double bytes = 3.0 * n * sizeof(float);
  return bytes / seconds / 1e9;
}
