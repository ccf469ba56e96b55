// Just enough of HIP for a C++ compiler to build our GPU library and run its kernels on the host,
// in waves of 64 lanes. Threads are fibers that take turns, each running to its next barrier.
#pragma once

#include <ucontext.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <utility>

#define __device__
#define __global__
#define __host__
#define __shared__ static
#define __launch_bounds__(...)

enum hipError_t {
  hipSuccess = 0,
  hipErrorInvalidValue = 1,
  hipErrorOutOfMemory = 2,
  hipErrorInvalidHandle = 400
};
enum hipStreamCaptureStatus { hipStreamCaptureStatusNone };
enum hipMemcpyKind { hipMemcpyHostToDevice = 1, hipMemcpyDeviceToHost };
constexpr unsigned hipStreamNonBlocking = 1;
using hipStream_t = struct ihipStream_t*;
struct hipFuncAttributes {};

extern "C" {
hipError_t hipFree(void*);
hipError_t hipGetDevice(int*);
hipError_t hipGetLastError();
hipError_t hipMalloc(void**, size_t);
hipError_t hipMemcpyAsync(void*, const void*, size_t, hipMemcpyKind, hipStream_t);
hipError_t hipMemsetAsync(void*, int, size_t, hipStream_t);
hipError_t hipSetDevice(int);
hipError_t hipStreamCreateWithFlags(hipStream_t*, unsigned);
hipError_t hipStreamDestroy(hipStream_t);
hipError_t hipStreamIsCapturing(hipStream_t, hipStreamCaptureStatus*);
hipError_t hipStreamSynchronize(hipStream_t);
hipError_t hipRuntimeGetVersion(int*);
}
inline const char* hipGetErrorString(hipError_t) { return "error in the stand-in runtime"; }
inline hipError_t hipFuncGetAttributes(hipFuncAttributes*, const void*) { return hipSuccess; }

struct dim3 {
  unsigned x, y;
  dim3(uint64_t x = 0, uint64_t y = 1) : x(x), y(y) {}
};
inline dim3 threadIdx, blockIdx, blockDim, gridDim;

namespace standin {

constexpr unsigned kWave = 64, kMaxThreads = 256;

struct Fiber {
  void* resume[5];
  bool started, running;
  char stack[1 << 16];
};
inline Fiber fibers[kMaxThreads];
inline void* scheduler[5];
inline std::function<void()> kernel;
inline std::mutex one_launch;

// swapcontext would make a system call at every switch.
[[gnu::noinline]] inline void jump(void** to) { __builtin_longjmp(to, 1); }
[[gnu::noinline]] inline void switch_to(void** to, void** save) {
  if (!__builtin_setjmp(save)) jump(to);
}
inline void yield() { switch_to(scheduler, fibers[threadIdx.x].resume); }

inline void fiber_main() {
  for (;; yield()) {
    kernel();
    fibers[threadIdx.x].running = false;
  }
}

[[gnu::noinline]] inline void start(Fiber& fiber) {
  static ucontext_t context;
  getcontext(&context);
  context.uc_stack = {fiber.stack, 0, sizeof fiber.stack};
  makecontext(&context, fiber_main, 0);
  fiber.started = true;
  if (!__builtin_setjmp(scheduler)) setcontext(&context);
}

inline void run_block() {
  for (unsigned i = 0; i < blockDim.x; ++i) fibers[i].running = true;
  for (bool any = true; any;) {
    any = false;
    for (threadIdx.x = 0; threadIdx.x < blockDim.x; ++threadIdx.x) {
      Fiber& fiber = fibers[threadIdx.x];
      if (fiber.running) fiber.started ? switch_to(fiber.resume, scheduler) : start(fiber);
      any |= fiber.running;
    }
  }
}

}  // namespace standin

inline void __syncthreads() { standin::yield(); }
inline void __builtin_amdgcn_wave_barrier() { standin::yield(); }
inline void __builtin_amdgcn_fence(int, const char*) {}

inline void atomicXor(uint32_t* at, uint32_t value) { *at ^= value; }
inline int __popc(uint32_t x) { return __builtin_popcount(x); }
inline int __ffs(uint32_t x) { return __builtin_ffs(x); }
inline void atomicMin(uint32_t* at, uint32_t value) { *at = value < *at ? value : *at; }
inline uint32_t atomicAdd(uint32_t* at, uint32_t value) { return std::exchange(*at, *at + value); }

template <class Arguments>
hipError_t hipLaunchKernel(void (*kernel)(Arguments), dim3 grid, dim3 block, void** arguments,
                           size_t, hipStream_t stream) {
  if (const hipError_t error = hipStreamSynchronize(stream)) return error;
  const std::lock_guard<std::mutex> lock(standin::one_launch);
  standin::kernel = [&] { kernel(*static_cast<Arguments*>(arguments[0])); };
  gridDim = grid, blockDim = block;
  for (blockIdx.y = 0; blockIdx.y < grid.y; ++blockIdx.y) {
    for (blockIdx.x = 0; blockIdx.x < grid.x; ++blockIdx.x) standin::run_block();
  }
  return hipSuccess;
}
