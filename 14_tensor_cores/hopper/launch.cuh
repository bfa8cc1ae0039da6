// The host's side of rung 5.
#pragma once

#include <algorithm>

#include "../../common/capability.cuh"
#include "../../common/cuda_check.cuh"
#include "../../common/measure.cuh"
#include "kernel.cuh"

static __device__ bool hopper_flag = compiled_for_hopper;

// Whether the code that this card runs was compiled for Hopper alone.
static bool has_hopper_kernel() {
  bool flag = false;
  CUDA_CHECK(cudaMemcpyFromSymbol(&flag, hopper_flag, sizeof flag));
  return flag;
}

static void launch_hopper(const Product& product) {
  const TensorMaps maps{tensor_map(product.a, product.m, product.k, hopper_rows, step_depth),
                        tensor_map(product.b, product.n, product.k, b_rows_each, step_depth),
                        tensor_map(product.c, product.m, product.n, Outbox::rows, Outbox::columns)};
  const unsigned most_clusters = device_attribute(cudaDevAttrMultiProcessorCount) / cluster_blocks;

  cudaLaunchAttribute cluster{};
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {cluster_blocks, 1, 1};
  cudaLaunchConfig_t launch{};
  launch.gridDim = cluster_blocks * std::min(ClusterTiling(product).count(), most_clusters);
  launch.blockDim = hopper_threads;
  launch.dynamicSmemBytes = sizeof(HopperShared);
  launch.attrs = &cluster;
  launch.numAttrs = 1;
  allow_shared_memory(matmul_hopper, sizeof(HopperShared));
  CUDA_CHECK(cudaLaunchKernelEx(&launch, matmul_hopper, product, maps));
}
