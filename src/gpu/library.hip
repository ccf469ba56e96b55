// The GPU library's entry points: from a fill to the launches that make it.
#include <rocrand_np/advance.h>

#include "check.h"
#include "entry.h"
#include "operations.h"
#include "points.h"
#include "transform.h"
#include "window.h"

using namespace rocrand_np;
using namespace rocrand_np::gpu;

namespace {

constexpr uint64_t kScratchWords = 1 << 23;

uint64_t words_each(const Fill& fill) {
  uint64_t words = 0;
  visit(Distributions{}, fill.distribution, [&](auto d) { words = decltype(d)::type::words; });
  return words;
}

void launch_batch(const Fill& fill, const Batch& batch, hipStream_t stream) {
  visit(Distributions{}, fill.distribution,
        [&](auto d) { launch_transform<typename decltype(d)::type>(batch, stream); });
}

// The engine writes words where the values will stand or, if they would not fit, to the scratch
// memory a part at a time.
template <class E>
void launch_batches(int engine, typename E::State state, const Fill& fill, hipStream_t stream) {
  const uint64_t each = words_each(fill),
                 most = fill.scratch ? kScratchWords / each : uint64_t{1} << 31;
  Batch batch{};
  visit(Distributions{}, fill.distribution,
        [&](auto d) { batch = whole_batch(fill, decltype(d)::type::integers); });
  for (;; batch.first += most) {
    batch.count = smaller(fill.count - batch.first, most);
    uint32_t* const words =
        fill.scratch ? fill.scratch : static_cast<uint32_t*>(fill.out) + batch.first * each;
    Fill plain{};  // of Words
    plain.item_bytes = 4, plain.out = words, plain.count = batch.count * each, plain.columns = 1;
    plain.window = fill.window, plain.checkpoints = fill.checkpoints;
    batch.words = words;
    if (fill.window && !(batch.count == fill.count && has_fused_kernel(engine, plain))) {
      launch_window<E>({*fill.window, state, words, batch.first * each, batch.count * each, 0},
                       stream);
    } else if (fill.window || engine != kPhilox) {
      launch_fused_kernel(engine, reinterpret_cast<const uint32_t*>(&state), plain, stream);
    } else if constexpr (std::is_same_v<E, Philox4x32_10>) {
      batch.state = state, batch.words = nullptr;
    }
    launch_batch(fill, batch, stream);
    if (batch.first + batch.count == fill.count) return;
    if (!fill.window && E::family != Family::twister) advance<E>(state, most * each);
  }
}

template <class D>
void launch_from_points([[maybe_unused]] const Points& points, [[maybe_unused]] const Fill& fill,
                        [[maybe_unused]] hipStream_t stream) {
  using T = typename D::Type;
  if constexpr (std::is_same_v<D, Fraction<T>> || std::is_same_v<D, Cdf> ||
                (D::uses_normal_quantile && std::is_floating_point_v<T>)) {
    if (takes_fast_path<D>(fill))
      return launch_points<typename D::Fast>(points, fill,
                                             D::prepare(as_parameters<D>(fill.scalars)), stream);
    launch_points<Coordinates<Bits<Scalar, T>>>(points, fill, {}, stream);
    Batch batch = whole_batch(fill, D::integers);
    batch.words = static_cast<const uint32_t*>(fill.out);
    launch_transform<D>(batch, stream);
  } else {
    throw Failure{hipErrorInvalidValue};
  }
}

}  // namespace

uint64_t rr_gpu_scratch_words(int engine, const Fill* fill) {
  if (engine == kPhilox && !fill->window) return 0;
  const uint64_t each = words_each(*fill);
  const bool in_place = fill->columns == 1 && 4 * each == uint64_t(fill->item_bytes);
  return in_place ? 0 : smaller(fill->count * each, kScratchWords);
}

int rr_gpu_fill(int device, void* handle, int engine, const uint32_t* state, const Fill* fill) {
  return on_stream(device, handle, [&](hipStream_t stream) {
    if (has_fused_kernel(engine, *fill)) return launch_fused_kernel(engine, state, *fill, stream);
    visit(Engines{}, engine, [&](auto e) {
      using E = typename decltype(e)::type;
      launch_batches<E>(engine, load<typename E::State>(state), *fill, stream);
    });
  });
}

int rr_gpu_points(int device, void* handle, const Points* points, const Fill* fill) {
  return on_stream(device, handle, [&](hipStream_t stream) {
    visit(Distributions{}, fill->distribution,
          [&](auto d) { launch_from_points<typename decltype(d)::type>(*points, *fill, stream); });
  });
}

int rr_gpu_check(int device, void* handle, const Fill* fill, int* broken) {
  return on_stream(device, handle, [&](hipStream_t stream) {
    visit(Distributions{}, fill->distribution,
          [&](auto d) { *broken = check_parameters<typename decltype(d)::type>(*fill, stream); });
  });
}

int rr_gpu_operate(int device, void* handle, int id, const void* operation) {
  return on_stream(device, handle, [&](hipStream_t stream) {
    visit(List<Order, Sample, Normalize, Correlate, Gather>{}, id,
          [&](auto o) { run(*static_cast<const typename decltype(o)::type*>(operation), stream); });
  });
}

int rr_gpu_probe_stream(int device, void* handle) {
  return on_stream(device, handle, [](hipStream_t) {});
}

int rr_gpu_probe(int device) {
  return on_device(device, [] {
    hipFuncAttributes attributes;
    const auto kernel = deal_to_buckets;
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
