// The GPU library's C interface. Functions that return int give 0 or the runtime's error code,
// and leave the caller's current device as they found it.
#pragma once

#include "../common/points.h"

#define RR_EXPORT extern "C" __attribute__((visibility("default")))

namespace rocrand_np {
constexpr int kStreamIsCapturing = -1;  // an error code of our own
}

// Queues a fill on `stream`. `state` and `fill` are host memory and are not needed after the call.
// The output and any parameter arrays are device memory. A Twister's checkpoints move past the
// fill, and after an error must start again.
RR_EXPORT int rr_gpu_fill(int device, void* stream, int engine, const uint32_t* state,
                          const rocrand_np::Fill* fill);

// The same from Sobol points, whose table is device memory. With parameters that are arrays, or
// otherwise not fast, values must be as wide as their words.
RR_EXPORT int rr_gpu_points(int device, void* stream, const rocrand_np::Points* points,
                            const rocrand_np::Fill* fill);

// The size of the scratch memory that the fill needs. With none, `scratch` must be null.
RR_EXPORT uint64_t rr_gpu_scratch_words(int engine, const rocrand_np::Fill* fill);

// Waits for the stream, and gives the first rule that the parameters of the fill's elements break.
// It needs one word of scratch memory.
RR_EXPORT int rr_gpu_check(int device, void* stream, const rocrand_np::Fill* fill, int* broken);

// Queues the struct of common/operations.h that `id` names.
RR_EXPORT int rr_gpu_operate(int device, void* stream, int id, const void* operation);

// Succeeds if work may be queued on the stream.
RR_EXPORT int rr_gpu_probe_stream(int device, void* stream);

// Succeeds if the library holds code that the device can run.
RR_EXPORT int rr_gpu_probe(int device);

// The version of the runtime that the library is linked with.
RR_EXPORT int rr_gpu_runtime_version();

RR_EXPORT const char* rr_gpu_error_text(int code);
