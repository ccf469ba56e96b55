// Compiled once for each instruction set, with RR_KERNELS naming the result. Loops over groups and
// lanes are plain, for the compiler to vectorize.
#include "kernels.h"

#include "../simd.h"

namespace {

using namespace rocrand_np::roc;

template <class G, bool Exponentiate>
RR_INLINE void make_groups(const uint32_t* __restrict words, size_t count, const Parameters p,
                           char* __restrict values) {
  for (size_t g = 0; g < count; ++g) {
    typename G::Output outputs[G::inputs];
    RR_UNROLL
    for (int i = 0; i < G::inputs; ++i) {
      const uint32_t* from = words + (g * G::inputs + i) * (sizeof *outputs / 4);
      if constexpr (sizeof *outputs == 4) outputs[i] = *from;
      if constexpr (sizeof *outputs == 8)
        outputs[i] = load<uint64_t>(from) << 32 | load<uint64_t>(from) >> 32;
    }
    const auto made = G::template make<Exponentiate>(outputs, p);
    RR_UNROLL
    for (int i = 0; i < made.size; ++i)
      store(values + (g * made.size + i) * sizeof made[i], made[i]);
  }
}

template <class G>
void groups(const uint32_t* words, size_t count, const Parameters& p, char* values) {
  with_shape<G>(p, [&](auto exponentiate) RR_LAMBDA {
    make_groups<G, decltype(exponentiate)::value>(words, count, p, values);
  });
}

// A vector's lanes jump from its first. That one's state is kept as it is, as no jump may touch it.
template <class E>
void start_lanes([[maybe_unused]] const Place& place, [[maybe_unused]] uint32_t first,
                 [[maybe_unused]] uint32_t end) {
  if constexpr (E::family == Family::linear) {
    const typename E::Jump* const table = tables::subsequence_jumps(E{});
    Array<Simd::U32, E::Jump::size> jumps;
    for (int lane = 0; lane < kLanes; ++lane) {
      for (int k = 0; k < jumps.size; ++k)
        jumps[k][lane] = (lane ? table[lane - 1] : E::no_jump())[k];
    }
    for (auto state = first_lane_state<E>(place, first); first < end; first += kLanes) {
      const auto own = state;
      state = ready_to_jump<E>(state);
      save_lane(place.states, first, E::template jump<Simd>(state, jumps));
      save_lane(place.states, first, own);
      state = E::jump(state, table[kLanes - 1]);
    }
  }
}

template <class E, int Inputs>
RR_INLINE void step_lanes_by(uint32_t* __restrict states, size_t count, uint32_t* __restrict out) {
  for (size_t lane = 0; lane < count; ++lane) {
    typename E::State state = load_lane<E>(states, lane);
    RR_UNROLL
    for (int i = 0; i < Inputs; ++i) out[lane * Inputs + i] = next_output<E>(state);
    save_lane(states, lane, state);
  }
}

template <class E>
void step_lanes([[maybe_unused]] uint32_t* states, [[maybe_unused]] size_t count,
                [[maybe_unused]] int inputs, [[maybe_unused]] uint32_t* out) {
  if constexpr (E::family == Family::linear) {
    if (inputs == 1) step_lanes_by<E, 1>(states, count, out);
    if (inputs == 2) step_lanes_by<E, 2>(states, count, out);
    if (inputs == 4 && !is_mrg<E>) step_lanes_by<E, 4>(states, count, out);
  }
}

void tile(TwisterState<MTGP32>& state, int inputs, uint32_t* __restrict outputs) {
  constexpr int size = Tiles::size;
  uint32_t x[MTGP32::size + 4 * size], words[4 * size];
  store(x, state.terms);
  MTGP32::extend<Simd>(state.recurrence, x, inputs * size);
  state.terms = load<MTGP32::Terms>(x + inputs * size);
  if (!outputs) return;
  for (int i = 0; i < inputs * size; i += kLanes)
    store(words + i, state.recurrence.word<Simd>(x + i));
  RR_UNROLL
  for (int width = 1; width <= 4; width *= 2) {
    for (int g = 0; width == inputs && g < size; ++g) {
      for (int i = 0; i < width; ++i) outputs[g * width + i] = words[i * size + g];
    }
  }
}

void twist(Band& x) {
  constexpr int size = MT19937::size, middle = MT19937::Recurrence::middle;
  for (int i = 0; i < size; ++i) {
    for (int g = 0; g < kBand; g += kLanes) {
      const auto term = [&](int k)
                            RR_LAMBDA { return load<Simd::U32>(x[k < size ? k : k - size] + g); };
      store(x[i] + g, MT19937::Recurrence::mix<Simd>(term(i), term(i + 1), term(i + middle)));
    }
  }
}

template <int Inputs>
RR_INLINE void band_row_by(const Band& band, int row, uint32_t* __restrict outputs) {
  uint32_t words[8 * Inputs][kBand];
  RR_UNROLL
  for (int k = 0; k < 8 * Inputs; ++k) {
    const uint32_t* terms = band[Batches::output(k / Inputs, row * Inputs + k % Inputs)];
    for (int g = 0; g < kBand; g += kLanes)
      store(words[k] + g, MT19937::Recurrence{}.word<Simd>(terms + g));
    __builtin_prefetch(terms + 4 * MT19937::size * kBand);
  }
  for (int g = 0; g < kBand; ++g) {
    RR_UNROLL
    for (int k = 0; k < 8 * Inputs; ++k) outputs[8 * Inputs * g + k] = words[k][g];
  }
}

void band_row(const Band& band, int row, int inputs, uint32_t* outputs) {
  (inputs == 1   ? band_row_by<1>
   : inputs == 2 ? band_row_by<2>
                 : band_row_by<4>)(band, row, outputs);
}

template <class E, class... K>
constexpr EngineKernels kernels_for(List<K...>) {
  return {{groups<GroupOf<E, K::kind>>...}, start_lanes<E>, step_lanes<E>};
}

template <class... E, class... K>
constexpr CpuKernels make_kernels(List<E...>, List<K...>) {
  return {{kernels_for<E>(Kinds{})...}, {groups<PointGroup<K::kind>>...}, tile, twist, band_row};
}

}  // namespace

const CpuKernels rocrand_np::roc::RR_KERNELS = make_kernels(HostEngines{}, PointKinds{});
