// What the library's entry points share.
#pragma once

#include <new>

#include "abi.h"
#include "platform.h"

namespace rocrand_np::gpu {

// Runs `work` with `device` current, and turns its failure into a code.
template <class Work>
int on_device(int device, Work work) {
  int previous = device, code = 0;
  try {
    check(hipGetDevice(&previous));
    if (previous != device) check(hipSetDevice(device));
    work();
  } catch (const Failure& failure) {
    code = failure.code;
    (void)hipGetLastError();  // or the next library to ask would find it
  } catch (const std::bad_alloc&) {
    code = hipErrorOutOfMemory;
  }
  if (previous != device) (void)hipSetDevice(previous);
  return code;
}

// The same for work(stream), which is refused while the stream is being captured.
template <class Work>
int on_stream(int device, void* handle, Work work) {
  return on_device(device, [&] {
    const auto stream = static_cast<hipStream_t>(handle);
    hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
    if (stream) check(hipStreamIsCapturing(stream, &capture));  // the default one cannot be
    if (capture != hipStreamCaptureStatusNone) throw Failure{kStreamIsCapturing};
    work(stream);
  });
}

constexpr int kPhilox = 0;  // in Engines

// The fused kernels are a translation unit of their own, so that two cores can build the library.
// These say whether one suits the fill, and launch it.
bool has_fused_kernel(int engine, const Fill& fill);
void launch_fused_kernel(int engine, const uint32_t* state, const Fill& fill, hipStream_t stream);

}  // namespace rocrand_np::gpu
