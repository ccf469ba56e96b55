// What rocRAND's interface takes from the GPU runtime: vector types, and memory for tables and
// states. In plain C++, that memory is the host's.
#pragma once

#include "../../rocrand_np/config.h"

#if !RR_HAS_HOST
#elif defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)
#include <hip/hip_runtime.h>
#define RR_RUNTIME(name) hip##name
#elif defined(__CUDACC__) || defined(CUDART_VERSION)
#include <cuda_runtime.h>
#define RR_RUNTIME(name) cuda##name
#else
#include <stdlib.h>
#include <string.h>
#define RR_VECTORS(name, T)   \
  struct name##2 { T x, y; }; \
  struct name##4 { T x, y, z, w; };
RR_VECTORS(uint, unsigned)
RR_VECTORS(ulonglong, unsigned long long)
RR_VECTORS(float, float)
RR_VECTORS(double, double)
#undef RR_VECTORS
inline uint4 make_uint4(unsigned x, unsigned y, unsigned z, unsigned w) { return {x, y, z, w}; }
#endif

namespace rocrand_np::roc {

// CUDA 13 warns of these two names, wherever they are written.
#if defined(__CUDACC__) && !defined(__HIP__)
#pragma nv_diag_suppress 1444
#endif
#if !defined(__CUDACC_RTC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif
RR_INLINE auto join(double2 a, double2 b) { return double4{a.x, a.y, b.x, b.y}; }
RR_INLINE auto join(ulonglong2 a, ulonglong2 b) { return ulonglong4{a.x, a.y, b.x, b.y}; }
#if !defined(__CUDACC_RTC__)
#pragma GCC diagnostic pop
#endif
#if defined(__CUDACC__) && !defined(__HIP__)
#pragma nv_diag_default 1444
#endif

RR_INLINE float4 join(float2 a, float2 b) { return float4{a.x, a.y, b.x, b.y}; }
RR_INLINE uint4 join(uint2 a, uint2 b) { return uint4{a.x, a.y, b.x, b.y}; }

// Each returns whether it succeeded.
#if defined(RR_RUNTIME)
inline bool allocate(void** memory, size_t bytes) {
  return RR_RUNTIME(Malloc)(memory, bytes) == RR_RUNTIME(Success);
}
inline bool release(void* memory) { return RR_RUNTIME(Free)(memory) == RR_RUNTIME(Success); }
// A copy from the host may return before it lands, and non-blocking streams would not wait for it.
inline bool upload(void* to, const void* from, size_t bytes) {
  return RR_RUNTIME(Memcpy)(to, from, bytes, RR_RUNTIME(MemcpyDefault)) == RR_RUNTIME(Success) &&
         RR_RUNTIME(StreamSynchronize)(nullptr) == RR_RUNTIME(Success);
}
#elif RR_HAS_HOST
inline bool allocate(void** memory, size_t bytes) { return (*memory = malloc(bytes)); }
inline bool release(void* memory) { return free(memory), true; }
inline bool upload(void* to, const void* from, size_t bytes) { return memcpy(to, from, bytes); }
#endif

}  // namespace rocrand_np::roc
