// Stopping a kernel that would give wrong numbers.
#pragma once

#include "../config.h"

#if defined(__HIP_DEVICE_COMPILE__) || defined(__HIPCC_RTC__)  // printing would need a host call
#define RR_STOP(message) __builtin_trap()
#elif defined(__CUDA_ARCH__)
// The call behind assert, which NDEBUG does not remove.
extern "C" __device__ void __assertfail(const char*, const char*, unsigned, const char*, size_t);
#define RR_STOP(message) \
  (__assertfail(message, __FILE__, __LINE__, "rocrand_np", 1), __trap(), __builtin_unreachable())
#else
#include <stdio.h>
#include <stdlib.h>
#define RR_STOP(message) (fprintf(stderr, "rocrand_np: %s\n", message), abort())
#endif

#define RR_REQUIRE(holds, message) ((holds) ? (void)0 : (void)RR_STOP(message))

// Like assert, these are on unless NDEBUG is defined.
#if defined(NDEBUG)
#define RR_ASSERT(holds, message) (void)sizeof(holds)
#else
#define RR_ASSERT RR_REQUIRE
#endif
