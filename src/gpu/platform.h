// All that differs between hipcc and nvcc.
#pragma once

#include <rocrand_np/lanes.h>

#if defined(__CUDACC__) && !defined(__HIP__)
#include <cuda_runtime.h>
#define RR_NVIDIA 1
#define RR_IN_PLACE __grid_constant__
#define hipError_t cudaError_t
#define hipErrorInvalidValue cudaErrorInvalidValue
#define hipErrorOutOfMemory cudaErrorMemoryAllocation
#define hipFree cudaFree
#define hipFuncAttributes cudaFuncAttributes
#define hipFuncGetAttributes cudaFuncGetAttributes
#define hipGetDevice cudaGetDevice
#define hipGetErrorString cudaGetErrorString
#define hipGetLastError cudaGetLastError
#define hipLaunchKernel cudaLaunchKernel
#define hipMalloc cudaMalloc
#define hipMemcpyAsync cudaMemcpyAsync
#define hipMemcpyDeviceToHost cudaMemcpyDeviceToHost
#define hipMemcpyHostToDevice cudaMemcpyHostToDevice
#define hipMemsetAsync cudaMemsetAsync
#define hipRuntimeGetVersion cudaRuntimeGetVersion
#define hipSetDevice cudaSetDevice
#define hipStream_t cudaStream_t
#define hipStreamCaptureStatus cudaStreamCaptureStatus
#define hipStreamCaptureStatusNone cudaStreamCaptureStatusNone
#define hipStreamCreateWithFlags cudaStreamCreateWithFlags
#define hipStreamDestroy cudaStreamDestroy
#define hipStreamIsCapturing cudaStreamIsCapturing
#define hipStreamNonBlocking cudaStreamNonBlocking
#define hipStreamSynchronize cudaStreamSynchronize
#define hipSuccess cudaSuccess
#else
#include <hip/hip_runtime.h>
#define RR_NVIDIA 0
#define RR_IN_PLACE
#endif

namespace rocrand_np::gpu {

// Threads that work together. A team is a whole wave of 32 lanes or half a wave of 64, and never
// needs the other half, so the same code is right for both.
constexpr int kTeam = 32;

// Orders the team's accesses to shared memory.
__device__ inline void team_barrier() {
#if RR_NVIDIA
  __syncwarp();
#else
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
#endif
}

// AMD keeps what all lanes share in about a hundred scalar registers, and spills beyond that.
__device__ inline void avoid_scalar_registers([[maybe_unused]] uint32_t& value) {
#if defined(__AMDGCN__)
  asm("" : "+v"(value));
#endif
}

// A kernel's only argument, marked RR_IN_PLACE. Indexing it by thread would otherwise make a copy
// for each.
template <class Arguments>
__device__ const Arguments& in_place([[maybe_unused]] const Arguments& arguments) {
#if defined(__AMDGCN__)
  return *(const Arguments*)__builtin_amdgcn_kernarg_segment_ptr();
#else
  return arguments;
#endif
}

// Stops the compiler from computing `value` outside its branch, and selecting the result.
__device__ inline void keep_in_branch([[maybe_unused]] uint32_t& value) {
#if RR_NVIDIA
  asm volatile("" : "+r"(value));
#elif defined(__AMDGCN__)
  asm volatile("" : "+v"(value));
#endif
}

// Ends the kernel with an error.
__device__ inline void trap() {
#if RR_NVIDIA
  __trap();
#else
  __builtin_trap();
#endif
}

using Quad = Array<uint32_t, 4>;

__device__ inline void store_values(void* to, const Array<uint32_t, 2>& pair) {
  *static_cast<uint64_t*>(to) = bit_cast<uint64_t>(pair);
}

// One 16-byte store. Left to itself, nvcc sometimes makes two, which memory takes more slowly.
__device__ inline void store_values(void* to, const Quad& quad) {
#if RR_NVIDIA
  __stwb(static_cast<uint4*>(to), bit_cast<uint4>(quad));
#else
  __builtin_memcpy(__builtin_assume_aligned(to, 16), &quad, sizeof quad);
#endif
}

// Carries a runtime error up to the C interface.
struct Failure {
  int code;
};

inline void check(hipError_t status) {
  if (status != hipSuccess) throw Failure{status};
}

template <class Arguments>
void launch(void (*kernel)(Arguments), dim3 blocks, int threads, hipStream_t stream,
            Arguments arguments) {
  void* pointers[] = {&arguments};
#if RR_NVIDIA || defined(__HIP__)
  const void* entry = reinterpret_cast<const void*>(kernel);
#else  // a plain C++ stand-in for the runtime needs the kernel's type to call it
  const auto entry = kernel;
#endif
  check(hipLaunchKernel(entry, blocks, dim3(threads), pointers, 0, stream));
}

constexpr uint64_t divide_up(uint64_t n, uint64_t d) { return (n + d - 1) / d; }

}  // namespace rocrand_np::gpu
