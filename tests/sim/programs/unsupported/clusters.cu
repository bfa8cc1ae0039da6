__global__ void nothing() {}

int main() {
  cudaLaunchAttribute cluster{};
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {2, 1, 1};
  const cudaLaunchConfig_t launch{4, 32, 0, nullptr, &cluster, 1};
  cudaLaunchKernelEx(&launch, nothing);  // <- here: the cluster API
}
