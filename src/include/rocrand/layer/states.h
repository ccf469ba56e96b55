// rocRAND's states, over our engines. Each has a Style, a Manner, and next(), its next output.
#pragma once

#include "../../rocrand_np/kernel/checks.h"
#include "../../rocrand_np/kernel/reader.h"
#include "../../rocrand_np/sobol.h"
#include "subsequence_jumps.h"
#include "transforms.h"

namespace rocrand_np::roc {

// How a state makes single normals and counts.
enum class Manner { box_muller, inversion, quasi };

// A linear engine's next output.
template <class E>
RR_INLINE uint32_t next_output(typename E::State& state) {
  if constexpr (is_mrg<E>) {
    return E::step(state) + 1;
  } else {
    return E::next(state);
  }
}

// rocRAND's seeding can leave a word of MRG32k3a above its modulus, which only a jump reduces.
template <class E>
RR_INLINE typename E::State ready_to_jump(typename E::State state) {
  if constexpr (same_type<E, MRG32k3a>) {
    RR_UNROLL
    for (int i = 0; i < 3; ++i) state[i] = reduce_once<E::m1>(state[i]);
  }
  return state;
}

template <class E>
RR_INLINE void skip(typename E::State& state, uint64_t subsequences, uint64_t outputs) {
  if constexpr (E::family == Family::counter) {
    constexpr int half = E::block_words / 2;  // the upper one numbers the subsequences
    typename E::Block upper{};
    RR_UNROLL
    for (int i = 0; i < half; ++i) upper[i] = state.counter[half + i];
    upper = E::add(upper, subsequences);
    RR_UNROLL
    for (int i = 0; i < half; ++i) state.counter[half + i] = upper[i];
    RR_UNROLL
    for (int i = 0; i < E::native_words; ++i) E::skip(state, outputs);
  } else {
    if constexpr (same_type<E, LFSR113>) subsequences &= 0xffffffffu;
    if (subsequences | outputs) state = ready_to_jump<E>(state);
    RR_NO_UNROLL
    for (int pass = 0; pass < 2; ++pass) {  // a loop, as a jump is long code
      jump_by<E>(state, pass ? tables::word_jumps(E{}) : tables::subsequence_jumps(E{}),
                 pass ? outputs : subsequences);
    }
  }
}

// The cosine values that single normals keep for the next call. NaN marks an empty place.
template <bool Wanted>
struct Spares {};
template <>
struct Spares<true> {
  double spare_double = bit_cast<double>(~uint64_t{0});
  float spare_float = bit_cast<float>(~0u);

  RR_INLINE float& spare(float) { return spare_float; }
  RR_INLINE double& spare(double) { return spare_double; }
};

template <class E>
constexpr bool keeps_spares = is_mrg<E> || same_type<E, XORWOW> || same_type<E, Philox4x32_10>;

template <class E>
class State : public Spares<keeps_spares<E>> {
  static constexpr bool is_counter = E::family == Family::counter;

  static RR_INLINE auto hold(const typename E::State& state) {
    if constexpr (is_counter) {
      return Reader<E>(state);
    } else {
      return state;
    }
  }

  static RR_INLINE typename E::State default_start() {
    if constexpr (same_type<E, LFSR113>) {
      return E::least();
    } else {
      return E::seed_rocrand(same_type<E, Philox4x32_10> ? 0xDEADBEEFDEADBEEF : 0);
    }
  }

  decltype(hold(typename E::State{})) held_;

 public:
  using Engine = E;
  using Style = StyleOf<E>;
  static constexpr Manner manner = keeps_spares<E> ? Manner::box_muller : Manner::inversion;

  RR_INLINE State() : held_(hold(default_start())) {}
  RR_INLINE State(typename E::State start, uint64_t subsequence, uint64_t offset)
      : held_((roc::skip<E>(start, subsequence, offset), hold(start))) {}

  RR_INLINE typename Style::Output next() {
    if constexpr (is_counter) {
      const uint32_t first = held_.next();
      if constexpr (E::native_words == 2) return uint64_t{first} << 32 | held_.next();
      return first;
    } else {
      return next_output<E>(held_);
    }
  }

  RR_INLINE void skip(uint64_t outputs, uint64_t subsequences = 0) {
    if constexpr (is_counter) {
      held_ = State(held_.state(), subsequences, outputs).held_;
    } else {
      roc::skip<E>(held_, subsequences, outputs);
    }
  }

  // Only the MRGs' sequences are longer than their subsequences.
  RR_INLINE void skip_sequences(uint64_t count) {
    if constexpr (is_mrg<E>) {
      constexpr int doublings = (same_type<E, MRG31k3p> ? 134 : 127) - E::spacing_bits;
      constexpr int place = doublings / 4, digit = 1 << doublings % 4;
      const typename E::Jump* const unit = tables::subsequence_jumps(E{}) + 15 * place + digit - 1;
      for (auto power = *unit; count; count /= 2, power = E::compose(power, power))
        if (count % 2) held_ = E::jump(ready_to_jump<E>(held_), power);
    } else {
      skip(0, count);
    }
  }
};

using MtgpSets = Array<MTGP32::Set, MTGP32::variants>;

// The threads of a block share one, and must all draw together.
struct MtgpState {
  using Engine = MTGP32;
  using Style = Style32;
  static constexpr Manner manner = Manner::inversion;
  static constexpr uint32_t ring = 1024;

  uint32_t terms[ring], first, set;
  MTGP32::Recurrence recurrence;

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  static RR_INLINE uint32_t threads() { return blockDim.x * blockDim.y * blockDim.z; }
  static RR_INLINE uint32_t thread() {
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  }
  static RR_INLINE void barrier() { __syncthreads(); }
#else
  static RR_INLINE uint32_t threads() { return 1; }
  static RR_INLINE uint32_t thread() { return 0; }
  static RR_INLINE void barrier() {}
#endif

  RR_INLINE uint32_t next() {
    RR_REQUIRE(threads() <= MTGP32::width, "at most 256 threads can share an MTGP32 state");
    const uint32_t at = first + thread(), middle = at + recurrence.middle;
    const uint32_t window[] = {terms[at % ring], terms[(at + 1) % ring], terms[middle % ring]};
    const uint32_t term = recurrence.term<Scalar>(window, 2);
    const uint32_t output = recurrence.temper<Scalar>(term, terms[(middle - 1) % ring]);
    terms[(at + MTGP32::size) % ring] = term;
    barrier();
    if (thread() == 0) first += threads();
    barrier();
    return output;
  }
};

// One dimension. The caller keeps its direction numbers alive.
template <class Word, bool Scrambled>
class SobolState {
  const Word* directions_;
  Word index_, point_;

  RR_INLINE Word sum(Word index) const { return SobolColumn<Word>{directions_, 1}.sum(index); }

 public:
  using Engine = void;
  using Style = Either<sizeof(Word) == 8, Style64, Style32>;
  static constexpr Manner manner = Manner::quasi;

  SobolState() = default;
  RR_INLINE SobolState(const Word* directions, Word constant, Word offset)
      : directions_(directions), index_(offset), point_(sum(offset) ^ constant) {}

  RR_INLINE Word next() {
    const Word point = point_;
    point_ ^= directions_[sobol_row(++index_ | ~(~Word{0} >> 1), 0)];
    return point;
  }

  RR_INLINE void skip(uint64_t points) {
    const Word to = index_ + static_cast<Word>(points);
    point_ ^= sum(index_ ^ to);
    index_ = to;
  }
};

}  // namespace rocrand_np::roc
