// Threefry with twenty rounds: Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as
// 1, 2, 3" (2011).
#pragma once

#include "counter.h"

namespace rocrand_np {

// With four words, the published cipher changes their pairing every round, and rocRAND's every
// second round.
template <class W, int Size, int RoundsOfPairing>
struct ThreefryCipher {
  using Word = W;
  static constexpr int key_size = Size, block_size = Size, bits = 8 * sizeof(W);
  static constexpr bool multiplies = false;

  static RR_INLINE constexpr int rotation(int round, int pair) {
    constexpr int table[2][3][8] = {
        {{13, 15, 26, 6, 17, 29, 16, 24},
         {10, 11, 13, 23, 6, 17, 25, 18},
         {26, 21, 27, 5, 20, 11, 10, 20}},
        {{16, 42, 12, 31, 16, 32, 24, 21},
         {14, 52, 23, 5, 25, 46, 58, 32},
         {16, 57, 40, 37, 33, 12, 22, 32}},
    };
    return table[bits / 64][Size / 4 + pair][round % 8];
  }

  template <class L, int N, class V = Bits<L, W>>
  static RR_INLINE void encrypt(const L& lanes, Array<W, Size> key, Array<V, Size> (&blocks)[N]) {
    Array<W, Size + 1> keys;
    keys[Size] = static_cast<W>(0x1BD11BDAA9FC1A22 >> (64 - bits));
    RR_UNROLL
    for (int i = 0; i < Size; ++i) keys[Size] ^= keys[i] = key[i];

    RR_UNROLL
    for (int round = 0; round <= 20; ++round) {
      RR_UNROLL
      for (auto& x : blocks) {
        RR_UNROLL
        for (int i = 0; i < Size; ++i) {
          const W subkey = keys[(i + round / 4) % (Size + 1)] + (i == Size - 1 ? round / 4 : 0);
          if (round % 4 == 0) x[i] = lanes.add(x[i], splat<V>(subkey));
        }
        if (round == 20) continue;
        RR_UNROLL
        for (int i = 0; i < Size; i += 2) {
          const int j = (i + 1 + round / RoundsOfPairing % 2 * 2) % Size;
          const int by = rotation(round, i / 2);
          x[i] = lanes.add(x[i], x[j]);
          x[j] = L::template rotate_left<W>(x[j], by) ^ x[i];
        }
      }
    }
  }
};

template <class W, int Size, int RoundsOfPairing = 1>
struct Threefry : CounterEngine<ThreefryCipher<W, Size, RoundsOfPairing>> {
  using State = typename CounterEngine<ThreefryCipher<W, Size, RoundsOfPairing>>::State;

  static RR_INLINE State seed_rocrand(uint64_t seed) {
    Array<W, Size> key;
    for (int i = 0; i < Size; ++i) key[i] = static_cast<W>(seed >> 64 / Size * i);
    return {bit_cast<decltype(State::key)>(key), {}, 0};
  }
};

struct Threefry2x32_20 : Threefry<uint32_t, 2> {
  static constexpr const char* name = "Threefry2x32_20";
};
struct Threefry2x64_20 : Threefry<uint64_t, 2> {
  static constexpr const char* name = "Threefry2x64_20";
};
struct Threefry4x32_20 : Threefry<uint32_t, 4> {
  static constexpr const char* name = "Threefry4x32_20";
};
struct Threefry4x64_20 : Threefry<uint64_t, 4> {
  static constexpr const char* name = "Threefry4x64_20";
};
struct RocThreefry4x32_20 : Threefry<uint32_t, 4, 2> {
  static constexpr const char* name = "RocThreefry4x32_20";
};
struct RocThreefry4x64_20 : Threefry<uint64_t, 4, 2> {
  static constexpr const char* name = "RocThreefry4x64_20";
};

}  // namespace rocrand_np
