#include <cublas_v2.h>  // <- here: cuBLAS
#include <curand.h>

int main() {
  cublasHandle_t handle;
  cublasCreate(&handle);
}
