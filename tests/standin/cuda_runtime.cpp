// A libamdhip64 that forwards to CUDA, so that hip-python's memory and streams are real ones.
#include <cuda_runtime.h>

#include <cstdio>

#include "hip_abi.h"

namespace {

// These codes agree. Many others are not in HIP's enum.
int translate(cudaError_t error) {
  for (int same : {0, 1, 2, 100, 101, 400}) {
    if (error == same) return same;
  }
  return kUnknown;
}

}  // namespace

#define FORWARD(name, parameters, ...) \
  extern "C" int hip##name parameters { return translate(cuda##name(__VA_ARGS__)); }

FORWARD(RuntimeGetVersion, (int* version), version)
FORWARD(GetLastError, ())
FORWARD(GetDeviceCount, (int* count), count)
FORWARD(GetDevice, (int* device), device)
FORWARD(SetDevice, (int device), device)
FORWARD(DeviceSynchronize, ())
FORWARD(StreamCreateWithFlags, (cudaStream_t * stream, unsigned flags), stream, flags)
FORWARD(StreamDestroy, (cudaStream_t stream), stream)
FORWARD(StreamSynchronize, (cudaStream_t stream), stream)
FORWARD(StreamWaitEvent, (cudaStream_t s, cudaEvent_t event, unsigned flags), s, event, flags)
FORWARD(EventCreateWithFlags, (cudaEvent_t * event, unsigned flags), event, flags)
FORWARD(EventRecord, (cudaEvent_t event, cudaStream_t stream), event, stream)
FORWARD(EventDestroy, (cudaEvent_t event), event)
FORWARD(Malloc, (void** pointer, size_t size), pointer, size)
FORWARD(Free, (void* pointer), pointer)
FORWARD(MemPoolSetAttribute, (cudaMemPool_t pool, cudaMemPoolAttr a, void* value), pool, a, value)
FORWARD(MemPoolTrimTo, (cudaMemPool_t pool, size_t keep), pool, keep)
FORWARD(MallocFromPoolAsync, (void** p, size_t n, cudaMemPool_t pool, cudaStream_t s), p, n, pool,
        s)
FORWARD(FreeAsync, (void* pointer, cudaStream_t stream), pointer, stream)
FORWARD(MemcpyAsync, (void* to, const void* from, size_t n, cudaMemcpyKind kind, cudaStream_t s),
        to, from, n, kind, s)

extern "C" int hipDeviceGetName(char* name, int size, int device) {
  cudaDeviceProp properties{};
  const cudaError_t error = cudaGetDeviceProperties(&properties, device);
  std::snprintf(name, size, "%s", properties.name);
  return translate(error);
}

extern "C" int hipMemPoolCreate(cudaMemPool_t* pool, const PoolProperties* given) {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationType(given->allocation_type);
  properties.location.type = cudaMemLocationType(given->location_type);
  properties.location.id = given->device;
  return translate(cudaMemPoolCreate(pool, &properties));
}

extern "C" int hipPointerGetAttributes(PointerAttributes* attributes, const void* pointer) {
  cudaPointerAttributes found{};
  const cudaError_t error = cudaPointerGetAttributes(&found, pointer);
  *attributes = {found.type, found.device};  // the memory types agree
  return translate(error);
}
