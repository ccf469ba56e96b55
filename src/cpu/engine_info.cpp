#include "engine_info.h"

#include <rocrand_np/advance.h>

#include <array>
#include <utility>

#include "kernels.h"

namespace rocrand_np::cpu {
namespace {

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
      E::spacing_bits,
      E::subsequence_bits,
      [](uint32_t* s, const uint32_t* words) { *reinterpret_cast<State*>(s) = E::seed(words); },
      [](uint32_t* s, uint64_t seed) { *reinterpret_cast<State*>(s) = E::seed_rocrand(seed); },
      [](const uint32_t* s) { return E::fault(*reinterpret_cast<const State*>(s)); },
      [](uint32_t* s, const uint32_t* distance, size_t limbs) {
        advance<E>(*reinterpret_cast<State*>(s), distance, limbs);
      },
      E::native,
      []([[maybe_unused]] uint32_t* s) -> uint32_t {
        if constexpr (E::counter_based) return std::exchange(reinterpret_cast<State*>(s)->index, 0);
        return 0;
      },
      []() -> const void* {
        if constexpr (!E::counter_based) {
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
