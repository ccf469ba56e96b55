// The GPU library's entry points: from a fill to the launches that make it.
#include "abi.h"
#include "counter_fill.h"
#include "linear_fill.h"
#include "transform.h"
#include "twister_fill.h"

namespace rocrand_np::gpu {
namespace {

template <class E, class D, class T = typename D::Type>
void launch_fused(typename E::State state, Output<T> out, hipStream_t stream) {
  // A large fill gives the values before a 512-byte boundary a launch of their own.
  uint64_t head = out.words < 1 << 20 ? 0 : -reinterpret_cast<uintptr_t>(out.data) % 512 / 4;
  for (;; head = 0) {
    Output<T> part = out;
    if (head) part.words = head;
    uint64_t done;
    if constexpr (E::family == Family::counter) {
      done = launch_counter<E, D>(state, part, stream);
    } else if constexpr (E::family == Family::twister) {
      done = launch_twister<E, D>(state, part, stream);
    } else {
      done = launch_linear<E, D>(state, part, stream);
    }
    if (done == out.words) return;
    advance<E>(state, done);
    out.data += done / D::words;
    out.words -= done;
  }
}

template <class E, class D, class T = typename D::Type>
void launch_fill(const uint32_t* state_words, const Fill& fill, hipStream_t stream) {
  typename E::State state;
  __builtin_memcpy(&state, state_words, sizeof state);
  const uint64_t words = fill.count * D::words;
  if (takes_fast_path<D>(fill)) {
    const Output<T> out{static_cast<T*>(fill.out), words, T(fill.scalars[0]), T(fill.scalars[1])};
    launch_fused<E, typename D::Fast>(state, out, stream);
  } else {
    launch_fused<E, Words>(state, {static_cast<uint32_t*>(fill.out), words, 0, 0}, stream);
    launch_transform<D>(fill, stream);
  }
}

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

}  // namespace
}  // namespace rocrand_np::gpu

using namespace rocrand_np;
using namespace rocrand_np::gpu;

int rr_gpu_fill(int device, void* stream_handle, int engine, const uint32_t* state,
                const Fill* fill) {
  return on_device(device, [&] {
    const auto stream = static_cast<hipStream_t>(stream_handle);
    hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
    if (stream) check(hipStreamIsCapturing(stream, &capture));  // the default one cannot be
    if (capture != hipStreamCaptureStatusNone) throw Failure{kStreamIsCapturing};
    visit(Engines{}, engine, [&](auto e) {
      visit(Distributions{}, fill->distribution, [&](auto d) {
        launch_fill<typename decltype(e)::type, typename decltype(d)::type>(state, *fill, stream);
      });
    });
  });
}

int rr_gpu_probe(int device) {
  return on_device(device, [] {
    hipFuncAttributes attributes;
    const auto kernel = transform_kernel<Words>;
    check(hipFuncGetAttributes(&attributes, reinterpret_cast<const void*>(kernel)));
  });
}

int rr_gpu_runtime_version() {
  int version = 0;
  (void)hipRuntimeGetVersion(&version);
  return version;
}

const char* rr_gpu_error_text(int code) {
  if (code == kStreamIsCapturing) {
    return "the stream is being captured, and a graph would repeat the same numbers at each replay";
  }
  return hipGetErrorString(static_cast<hipError_t>(code));
}
