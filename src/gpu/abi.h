// The GPU library's C interface. Functions that return int give 0 or the runtime's error code,
// and leave the caller's current device as they found it.
#pragma once

#include "../common/fill.h"

#define RR_EXPORT extern "C" __attribute__((visibility("default")))

namespace rocrand_np {
constexpr int kStreamIsCapturing = -1;  // an error code of our own
}

// Queues a fill on `stream`. `state` and `fill` are host memory and are not needed after the call.
// The output and any parameter arrays are device memory.
RR_EXPORT int rr_gpu_fill(int device, void* stream, int engine, const uint32_t* state,
                          const rocrand_np::Fill* fill);

// Succeeds if the library holds code that the device can run.
RR_EXPORT int rr_gpu_probe(int device);

// The version of the runtime that the library is linked with.
RR_EXPORT int rr_gpu_runtime_version();

RR_EXPORT const char* rr_gpu_error_text(int code);
