// The driver API's streams and events, which are the runtime's under other names.
#include "api/tasks.hpp"
#include "driver/contexts.hpp"
#include "execution/running.hpp"
#include "graphs/capture.hpp"

using namespace cudasim;

CUresult cuCtxGetStreamPriorityRange(int* least, int* greatest) {
  return context_call(__func__, [&] { cudaDeviceGetStreamPriorityRange(least, greatest); });
}

CUresult cuStreamCreate(CUstream* stream, unsigned flags) {
  return context_call(__func__, [&] { cudaStreamCreateWithFlags(stream, flags); });
}

CUresult cuStreamCreateWithPriority(CUstream* stream, unsigned flags, int priority) {
  return context_call(__func__, [&] { cudaStreamCreateWithPriority(stream, flags, priority); });
}

CUresult cuStreamDestroy(CUstream stream) {
  return driver_call(__func__, [&] { cudaStreamDestroy(stream); });
}

CUresult cuStreamSynchronize(CUstream stream) {
  return stream_call(__func__, stream, [&] { cudaStreamSynchronize(stream); });
}

CUresult cuStreamQuery(CUstream stream) {
  return stream_call(__func__, stream, [&] { cudaStreamQuery(stream); });
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  return stream_call(__func__, stream, [&] { cudaStreamWaitEvent(stream, event, flags); });
}

CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void* data,
                             unsigned /*flags*/) {
  const char* call = __func__;
  return stream_call(call, stream, [&] {
    const auto tell = [=] { callback(stream, static_cast<CUresult>(running.error.load()), data); };
    submit(stream, callback_task(call, tell));
  });
}

CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void* data) {
  return stream_call(__func__, stream, [&] { cudaLaunchHostFunc(stream, function, data); });
}

CUresult cuEventCreate(CUevent* event, unsigned flags) {
  return context_call(__func__, [&] { cudaEventCreateWithFlags(event, flags); });
}

CUresult cuEventDestroy(CUevent event) {
  return driver_call(__func__, [&] { cudaEventDestroy(event); });
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
  return stream_call(__func__, stream, [&] { cudaEventRecord(event, stream); });
}

CUresult cuEventSynchronize(CUevent event) {
  return driver_call(__func__, [&] { cudaEventSynchronize(event); });
}

CUresult cuEventQuery(CUevent event) {
  return driver_call(__func__, [&] { cudaEventQuery(event); });
}

CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent stop) {
  return driver_call(__func__, [&] { cudaEventElapsedTime(milliseconds, start, stop); });
}
