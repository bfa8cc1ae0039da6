// Launch kernels through every kind of name, and with every kind of argument.
#include <cstdio>

struct Pair {
  int a, b;
};

__global__ void add(int* total, int amount = 1) { *total += amount; }
__global__ void add_pair(int* total, Pair pair) { *total += pair.a + pair.b; }
__global__ void add_unless(int* total, const int* veto) {
  if (veto == nullptr) *total += 1;
}
__global__ void overloaded(int* total, int) { *total += 1; }
__global__ void overloaded(int* total, double) { *total += 100; }
template <typename T>
__global__ void deduced(T* total, const int* veto) {
  if (veto == nullptr) *total += 1;
}
template <typename... Amounts>
__global__ void add_all(int* total, Amounts... amounts) {
  *total += (amounts + ...);
}
template <typename Function>
__global__ void apply(int* total, Function function) {
  *total = function(*total);
}

namespace outer::inner {
static __global__ void __launch_bounds__(64, 2) nested(int* total) { *total += 1; }
}  // namespace outer::inner

// Converts to a pointer, and cannot be copied.
class Counter {
 public:
  Counter() {
    cudaMallocManaged(&total_, sizeof(int));
    *total_ = 0;
  }
  Counter(const Counter&) = delete;
  ~Counter() { cudaFree(total_); }
  operator int*() const { return total_; }
  void bump() { add<<<1, 1>>>(total_, 1); }

 private:
  int* total_ = nullptr;
};

template <typename Kernel, typename... Arguments>
void forward(Kernel kernel, Arguments... arguments) {
  kernel<<<1, 1>>>(arguments...);
}

void show(const char* what, int* total) {
  cudaDeviceSynchronize();
  printf("%s %d\n", what, *total);
  *total = 0;
}

// NOLINTBEGIN(modernize-use-nullptr): 0 and NULL are among the spellings
int main() {
  Counter counter;
  int* total = counter;

  // clang-format off
#if !defined(__clang_analyzer__)  // Clang's own CUDA does not take Visual Studio's spelling
  add << <1, 1 >> > (total, 2);
#endif
  add
      <<<dim3{1, 1}, 2 > 1 ? 1 : 2,
         0, 0>>>
      (total,
       3);
  if (total != nullptr) ::outer::inner::nested<<<1, 1>>>(total); else add<<<1, 1>>>(total);
  // clang-format on
  show("layout", total);

  add<<<1, 1>>>(total);
  add<<<1, 1>>>(counter, 2);
  add_pair<<<1, 1>>>(total, {10, 20});
  add_unless<<<1, 1>>>(total, 0);
  deduced<<<1, 1>>>(total, NULL);
  deduced<<<1, 1>>>(total, 0);
  show("arguments", total);

  overloaded<<<1, 1>>>(total, 0);
  overloaded<<<1, 1>>>(total, 0.0);
  add_all<<<1, 1>>>(total, 2, 3, 4);
  const int factor = 2;
  apply<<<1, 1>>>(total, [=] __device__(int x) { return factor * x; });
  show("overloads", total);

  void (*table[])(int*, int) = {add, overloaded};
  int next = 0;
  table[next++]<<<1, 1>>>(total, 5);
  (*table[next++])<<<1, 1>>>(total, 5);
  forward(add, total, next);
  counter.bump();
  [&] { add<<<1, 1>>>(total, 10); }();
  show("pointers", total);

  printf("text k<<<1, 1>>>() __shared__ %s\n", R"(a<<<b>>>(c))");
}
// NOLINTEND(modernize-use-nullptr)
