// Fills whose kernel holds both the engine and the distribution.
#include "counter_fill.h"
#include "entry.h"
#include "linear_fill.h"
#include "twister_fill.h"

namespace rocrand_np::gpu {
namespace {

template <class E, class D>
void launch_fused(typename E::State state, [[maybe_unused]] const Fill& fill, Output<D> out,
                  hipStream_t stream) {
  if constexpr (E::family == Family::counter) {
    if (fill.window) return launch_counter_window<E>(state, *fill.window, out, stream);
  }
  // A large fill gives the values before a 512-byte boundary a launch of their own.
  const uint64_t before_boundary = -reinterpret_cast<uintptr_t>(out.data) % 512 / sizeof *out.data;
  for (uint64_t head = out.words < 1 << 20 ? 0 : before_boundary * D::words;; head = 0) {
    Output<D> part = out;
    if (head) part.words = head;
    uint64_t done;
    if constexpr (E::family == Family::counter) {
      done = launch_counter<E, D>(state, part, stream);
    } else if constexpr (E::family == Family::twister) {
      done = launch_twister<E, D>(state, *fill.checkpoints, part, stream);
    } else {
      done = launch_linear<E, D>(state, part, stream);
    }
    if (done == out.words) return;
    if constexpr (E::family != Family::twister) advance<E>(state, done);
    out.data += done / D::words;
    out.words -= done;
  }
}

}  // namespace

bool has_fused_kernel(int engine, const Fill& fill) {
  bool suits = false;
  visit(Distributions{}, fill.distribution, [&](auto d) {
    using D = typename decltype(d)::type;
    suits = (D::fusion == Fusion::all || (D::fusion == Fusion::philox && engine == kPhilox)) &&
            fill.item_bytes == sizeof(typename D::Stored) && takes_fast_path<D>(fill);
  });
  visit(Engines{}, engine, [&](auto e) {
    if (fill.window)
      suits &= decltype(e)::type::family == Family::counter && suits_counter_runs(*fill.window);
  });
  return suits;
}

void launch_fused_kernel(int engine, const uint32_t* state, const Fill& fill, hipStream_t stream) {
  visit(Distributions{}, fill.distribution, [&](auto d) {
    using D = typename decltype(d)::type::Fast;
    if constexpr (D::fusion != Fusion::none) {
      const Output<D> out{static_cast<typename D::Stored*>(fill.out), fill.count * D::words,
                          D::prepare(as_parameters<D>(fill.scalars))};
      visit(std::conditional_t<D::fusion == Fusion::all, Engines, List<Philox4x32_10>>{}, engine,
            [&](auto e) {
              using E = typename decltype(e)::type;
              launch_fused<E, D>(load<typename E::State>(state), fill, out, stream);
            });
    }
  });
}

}  // namespace rocrand_np::gpu
