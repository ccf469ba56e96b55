#include "engine_info.h"

#include <rocrand_np/advance.h>

#include <array>
#include <utility>

#include "instruction_sets.h"

namespace rocrand_np::cpu {
namespace {

// rocRAND's seeding takes a number, a number and a parameter set, or the state itself.
template <class E, class = decltype(E::seed_rocrand(0))>
void seed_rocrand(uint32_t* state, uint64_t seed, uint32_t, int) {
  store(state, E::seed_rocrand(seed));
}
template <class E, class = decltype(E::seed_rocrand(0, 0))>
void seed_rocrand(uint32_t* state, uint64_t seed, uint32_t variant, long) {
  store(state, E::seed_rocrand(seed, variant));
}
template <class E>
void seed_rocrand(uint32_t* state, uint64_t, uint32_t, ...) {
  store(state, typename E::State{});
}

template <class E>
EngineInfo describe(int index) {
  using State = typename E::State;
  return {
      index,
      E::name,
      E::fields,
      std::size(E::fields),
      sizeof(State) / sizeof(uint32_t),
      E::seed_words,
      E::native_words,
      E::spacing_bits,
      E::subsequence_bits,
      E::family == Family::twister ? sizeof(State) << 10 : 0,
      [](uint32_t* s, const uint32_t* words) { *reinterpret_cast<State*>(s) = E::seed(words); },
      [](uint32_t* s, uint64_t seed, uint32_t variant) { seed_rocrand<E>(s, seed, variant, 0); },
      [](const uint32_t* s) { return E::fault(*reinterpret_cast<const State*>(s)); },
      [](uint32_t* s, const uint32_t* distance, size_t limbs) {
        State& state = *reinterpret_cast<State*>(s);
        if constexpr (E::family == Family::twister) {
          TwisterJumps<E>::advance(state, distance, limbs,
                                   kernels().add_rows[index_in<E>(Engines{})]);
        } else {
          advance<E>(state, distance, limbs);
        }
      },
      E::native,
      []([[maybe_unused]] uint32_t* s) -> uint32_t {
        if constexpr (E::family == Family::counter)
          return std::exchange(reinterpret_cast<State*>(s)->index, 0);
        return 0;
      },
      []() -> const void* {
        if constexpr (E::family == Family::linear) {
          static const auto jumps = jump_multiples<E>(kLaneBits, kTileWords >> kLaneBits);
          return jumps.data();
        }
        return nullptr;
      },
  };
}

template <class... E>
std::array<EngineInfo, sizeof...(E)> describe_all(List<E...>) {
  int index = 0;
  return {describe<E>(index++)...};
}

}  // namespace

const EngineInfo* engine_info(int index) {
  static const auto engines = describe_all(Engines{});
  return &engines[index];
}

}  // namespace rocrand_np::cpu
