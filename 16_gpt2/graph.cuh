// A stream, an event and a graph that destroy themselves, as a Buffer does.
#pragma once

#include <cuda_runtime.h>

#include "../common/cuda_check.cuh"

class Stream {
 public:
  Stream() { CUDA_CHECK(cudaStreamCreate(&stream_)); }
  ~Stream() { CUDA_CHECK(cudaStreamDestroy(stream_)); }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  operator cudaStream_t() const { return stream_; }

 private:
  cudaStream_t stream_ = nullptr;
};

class Event {
 public:
  Event() { CUDA_CHECK(cudaEventCreateWithFlags(&event_, cudaEventDisableTiming)); }
  ~Event() { CUDA_CHECK(cudaEventDestroy(event_)); }
  Event(const Event&) = delete;
  Event& operator=(const Event&) = delete;

  operator cudaEvent_t() const { return event_; }

 private:
  cudaEvent_t event_ = nullptr;
};

class Graph {
 public:
  // Records what queue_work() puts in the stream, with all its arguments, and runs none of it.
  template <typename Work>
  Graph(cudaStream_t stream, const Work& queue_work) {
    cudaGraph_t recording = nullptr;
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    queue_work();
    CUDA_CHECK(cudaStreamEndCapture(stream, &recording));
    CUDA_CHECK(cudaGraphInstantiate(&graph_, recording));
    CUDA_CHECK(cudaGraphDestroy(recording));
  }

  ~Graph() { CUDA_CHECK(cudaGraphExecDestroy(graph_)); }
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  void launch(cudaStream_t stream) const { CUDA_CHECK(cudaGraphLaunch(graph_, stream)); }

 private:
  cudaGraphExec_t graph_ = nullptr;
};
