// Pass a managed object by reference, and an object with a destructor by value.
#include <cstdio>

struct Managed {
  void* operator new(size_t bytes) {
    void* address;
    cudaMallocManaged(&address, bytes);
    return address;
  }
  void operator delete(void* address) { cudaFree(address); }
};

struct Tally : Managed {
  int count = 0;
};

int destroyed = 0;

struct Noisy {
  int value;
  ~Noisy() { ++destroyed; }
};

__global__ void count(Tally& tally, Noisy step) {
  step.value += 1;  // each thread's own copy
  atomicAdd(&tally.count, step.value);
}

int main() {
  Tally* tally = new Tally;
  const Noisy step{2};
  count<<<2, 32>>>(*tally, step);
  cudaDeviceSynchronize();
  printf("%d, destroyed by threads: %s\n", tally->count, destroyed >= 64 ? "yes" : "no");
  delete tally;
}
