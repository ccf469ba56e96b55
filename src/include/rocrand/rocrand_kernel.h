// rocRAND's in-kernel names and numbers, over our engines. Each function is one template for every
// state.
#pragma once

#include "layer/draws.h"
#include "layer/runtime.h"
#if RR_HAS_HOST
#include "rocrand.h"
#endif

using rocrand_state_xorwow = rocrand_np::roc::State<rocrand_np::XORWOW>;
using rocrand_state_mrg31k3p = rocrand_np::roc::State<rocrand_np::MRG31k3p>;
using rocrand_state_mrg32k3a = rocrand_np::roc::State<rocrand_np::MRG32k3a>;
using rocrand_state_philox4x32_10 = rocrand_np::roc::State<rocrand_np::Philox4x32_10>;
using rocrand_state_threefry2x32_20 = rocrand_np::roc::State<rocrand_np::Threefry2x32_20>;
using rocrand_state_threefry2x64_20 = rocrand_np::roc::State<rocrand_np::Threefry2x64_20>;
using rocrand_state_threefry4x32_20 = rocrand_np::roc::State<rocrand_np::RocThreefry4x32_20>;
using rocrand_state_threefry4x64_20 = rocrand_np::roc::State<rocrand_np::RocThreefry4x64_20>;
using rocrand_state_lfsr113 = rocrand_np::roc::State<rocrand_np::LFSR113>;
using rocrand_state_mtgp32 = rocrand_np::roc::MtgpState;
using rocrand_state_sobol32 = rocrand_np::roc::SobolState<unsigned, false>;
using rocrand_state_sobol64 = rocrand_np::roc::SobolState<unsigned long long, false>;
using rocrand_state_scrambled_sobol32 = rocrand_np::roc::SobolState<unsigned, true>;
using rocrand_state_scrambled_sobol64 = rocrand_np::roc::SobolState<unsigned long long, true>;
using mtgp32_fast_params = rocrand_np::MTGP32::Set;
using mtgp32_params = rocrand_np::roc::MtgpSets;

#define ROCRAND_XORWOW_DEFAULT_SEED 0ULL
#define ROCRAND_MRG31K3P_DEFAULT_SEED 12345ULL
#define ROCRAND_MRG32K3A_DEFAULT_SEED 12345ULL
#define ROCRAND_PHILOX4x32_DEFAULT_SEED 0xDEADBEEFDEADBEEFULL

// The second parameter keeps these from matching another library's states.
#define RR_FOR_STATES                                 \
  template <class S, class Style = typename S::Style> \
  RR_INLINE

/// Seeds a state, and skips `subsequence` subsequences and `offset` outputs.
template <class E>
RR_INLINE void rocrand_init(unsigned long long seed, unsigned long long subsequence,
                            unsigned long long offset, rocrand_np::roc::State<E>* state) {
  *state = {E::seed_rocrand(seed), subsequence, offset};
}

/// LFSR113's seed is its state.
RR_INLINE void rocrand_init(uint4 seed, unsigned subsequence, unsigned long long offset,
                            rocrand_state_lfsr113* state) {
  *state = {{{seed.x, seed.y, seed.z, seed.w}}, subsequence, offset};
}
RR_INLINE void rocrand_init(uint4 seed, unsigned subsequence, rocrand_state_lfsr113* state) {
  rocrand_init(seed, subsequence, 0, state);
}

/// Starts at point `offset` of the dimension that has these direction numbers.
template <class Word>
RR_INLINE void rocrand_init(const Word* vectors, unsigned long long offset,
                            rocrand_np::roc::SobolState<Word, false>* state) {
  *state = {vectors, 0, static_cast<Word>(offset)};
}
template <class Word>
RR_INLINE void rocrand_init(const Word* vectors, unsigned long long scramble_constant,
                            unsigned long long offset,
                            rocrand_np::roc::SobolState<Word, true>* state) {
  *state = {vectors, static_cast<Word>(scramble_constant), static_cast<Word>(offset)};
}

/// The whole block copies an MTGP32 state, as to shared memory.
RR_INLINE void rocrand_mtgp32_block_copy(const rocrand_state_mtgp32* from,
                                         rocrand_state_mtgp32* to) {
  for (unsigned i = to->thread(); i < to->ring; i += to->threads()) to->terms[i] = from->terms[i];
  if (to->thread() == 0)
    to->first = from->first, to->set = from->set, to->recurrence = from->recurrence;
  to->barrier();
}

/// Gives a state the parameters that `params` has for its number.
RR_INLINE void rocrand_mtgp32_set_params(rocrand_state_mtgp32* state, const mtgp32_params* params) {
  state->recurrence = rocrand_np::MTGP32::Recurrence((*params)[state->set]);
}

RR_FOR_STATES void skipahead(unsigned long long n, S* state) { state->skip(n); }
RR_FOR_STATES void skipahead_subsequence(unsigned long long n, S* state) { state->skip(0, n); }
RR_FOR_STATES void skipahead_sequence(unsigned long long n, S* state) { state->skip_sequences(n); }

RR_FOR_STATES auto rocrand(S* state) { return Style::word(state->next()); }
RR_FOR_STATES auto rocrand2(S* state) {
  using Pair = rocrand_np::Either<sizeof(typename Style::Output) == 8, ulonglong2, uint2>;
  return Pair{rocrand(state), rocrand(state)};
}
RR_FOR_STATES auto rocrand4(S* state) {
  const auto a = rocrand2(state), b = rocrand2(state);
  return rocrand_np::roc::join(a, b);
}

// The forms of each real type. Braces keep the draws in order.
#define RR_REAL_FORMS(suffix, T, Pair)                                                      \
  RR_FOR_STATES T rocrand_uniform##suffix(S* s) { return rocrand_np::roc::uniform<T>(*s); } \
  RR_FOR_STATES Pair rocrand_uniform##suffix##2(S * s) {                                    \
    return Pair{rocrand_uniform##suffix(s), rocrand_uniform##suffix(s)};                    \
  }                                                                                         \
  RR_FOR_STATES auto rocrand_uniform##suffix##4(S * s) {                                    \
    const Pair a = rocrand_uniform##suffix##2(s), b = rocrand_uniform##suffix##2(s);        \
    return rocrand_np::roc::join(a, b);                                                     \
  }                                                                                         \
  RR_FOR_STATES T rocrand_normal##suffix(S* s) { return rocrand_np::roc::normal<T>(*s); }   \
  RR_FOR_STATES Pair rocrand_normal##suffix##2(S * s) {                                     \
    const auto pair = rocrand_np::roc::normal_pair<T>(*s);                                  \
    return Pair{pair[0], pair[1]};                                                          \
  }                                                                                         \
  RR_FOR_STATES auto rocrand_normal##suffix##4(S * s) {                                     \
    const Pair a = rocrand_normal##suffix##2(s), b = rocrand_normal##suffix##2(s);          \
    return rocrand_np::roc::join(a, b);                                                     \
  }                                                                                         \
  RR_FOR_STATES T rocrand_log_normal##suffix(S* s, T mean, T stddev) {                      \
    return rocrand_np::roc::log_normal(rocrand_normal##suffix(s), mean, stddev);            \
  }                                                                                         \
  RR_FOR_STATES Pair rocrand_log_normal##suffix##2(S * s, T mean, T stddev) {               \
    const auto pair = rocrand_np::roc::normal_pair<T, true>(*s);                            \
    return Pair{rocrand_np::roc::log_normal(pair[0], mean, stddev),                         \
                rocrand_np::roc::log_normal(pair[1], mean, stddev)};                        \
  }                                                                                         \
  RR_FOR_STATES auto rocrand_log_normal##suffix##4(S * s, T mean, T stddev) {               \
    const Pair a = rocrand_log_normal##suffix##2(s, mean, stddev);                          \
    const Pair b = rocrand_log_normal##suffix##2(s, mean, stddev);                          \
    return rocrand_np::roc::join(a, b);                                                     \
  }
RR_REAL_FORMS(, float, float2)
RR_REAL_FORMS(_double, double, double2)
#undef RR_REAL_FORMS

RR_FOR_STATES unsigned rocrand_poisson(S* state, double lambda) {
  return rocrand_np::roc::poisson(*state, lambda);
}
RR_FOR_STATES uint4 rocrand_poisson4(S* s, double lambda) {
  unsigned counts[4];
  for (unsigned& count : counts) count = rocrand_poisson(s, lambda);
  return uint4{counts[0], counts[1], counts[2], counts[3]};
}

/// By the method that rocRAND takes on this GPU, unless `ROCRAND_NP_DISCRETE` is `alias` or `cdf`.
RR_FOR_STATES unsigned rocrand_discrete(S* state, rocrand_discrete_distribution table) {
  constexpr auto method = rocrand_np::roc::usual_lookup(S::manner);
  return rocrand_np::roc::look_up<method>(*table, Style::fraction(state->next()));
}
RR_FOR_STATES uint4 rocrand_discrete4(S* s, rocrand_discrete_distribution table) {
  return uint4{rocrand_discrete(s, table), rocrand_discrete(s, table), rocrand_discrete(s, table),
               rocrand_discrete(s, table)};
}
#undef RR_FOR_STATES
