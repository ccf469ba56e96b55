// Philox4x32 with ten rounds: Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as
// 1, 2, 3" (2011).
#pragma once

#include "counter.h"

namespace rocrand_np {

struct PhiloxCipher {
  using Word = uint32_t;
  static constexpr int key_size = 2, block_size = 4;
  static constexpr bool multiplies = true;

  template <class L, int N>
  static RR_INLINE void encrypt(const L&, Array<Word, 2> key,
                                Array<typename L::U32, 4> (&blocks)[N]) {
    RR_UNROLL
    for (int round = 0; round < 10; ++round) {
      RR_UNROLL
      for (auto& x : blocks) {
        typename L::U32 high0, low0, high2, low2;
        L::multiply_wide(x[0], 0xD2511F53u, high0, low0);
        L::multiply_wide(x[2], 0xCD9E8D57u, high2, low2);
        x = {{high2 ^ (x[1] ^ key[0]), low2, high0 ^ (x[3] ^ key[1]), low0}};
      }
      key[0] += 0x9E3779B9u;
      key[1] += 0xBB67AE85u;
    }
  }
};

struct Philox4x32_10 : CounterEngine<PhiloxCipher> {
  static constexpr const char* name = "Philox4x32_10";

  static RR_INLINE State seed_rocrand(uint64_t seed) {
    return {{{static_cast<uint32_t>(seed), static_cast<uint32_t>(seed >> 32)}}, {}, 0};
  }
};

}  // namespace rocrand_np
