// A block of threads that works along a Twister's sequence together, in shared memory.
#pragma once

#include "platform.h"

namespace rocrand_np::gpu {

constexpr int kTwisterThreads = 256;
constexpr int kChunk = 4096;  // terms made before the latest move back to the start

template <class E>
class TwisterBlock {
  static constexpr int size = E::size;
  static constexpr uint32_t kStep = E::chained_width;
  // In a jump, each member of a team sums this many terms, in whole quads.
  static constexpr int kShare = (size + 4 * kTeam - 1) / (4 * kTeam) * 4;

  alignas(16) uint32_t x_[kChunk + kShare * kTeam + kStep];
  typename E::Recurrence recurrence_;

  // Adds the terms that a word of a polynomial selects. Every member takes the same branches.
  static __device__ void add_terms(const uint32_t* from, uint32_t bits, uint32_t (&sum)[kShare]) {
    const auto x = bit_cast<Array<uint32_t, kShare + 32>>(
        *reinterpret_cast<const Row<uint32_t, kShare + 32>*>(from));
    RR_UNROLL
    for (int i = 0; i < 32; i += 2) {
      const auto add = [&](bool first, bool second) {
        RR_UNROLL
        for (int k = 0; k < kShare; ++k) {
          keep_in_branch(sum[k]);
          sum[k] ^= (first ? x[i + k] : 0) ^ (second ? x[i + k + 1] : 0);
        }
      };
      if (bits >> i & 1) {
        bits >> i & 2 ? add(true, true) : add(true, false);
      } else if (bits >> i & 2) {
        add(false, true);
      }
    }
  }

  // Makes kStep terms, a chain for each thread. Spare threads repeat the last, to avoid a branch.
  __device__ void step(uint32_t at, int middle) {
    constexpr int links = (kStep + E::chains - 1) / E::chains;
    const auto members = [](int link) {
      return smaller<uint32_t>(kStep - link * E::chains, E::chains);
    };
    uint32_t terms[links];
    RR_UNROLL
    for (int k = 0; k < links; ++k) {
      const uint32_t own = E::chains == kTwisterThreads
                               ? threadIdx.x
                               : smaller<uint32_t>(threadIdx.x, members(k) - 1);
      const uint32_t* const x = x_ + own + at + k * E::chains;
      terms[k] = recurrence_.template mix<Scalar>(x[0], x[1], k ? terms[k - 1] : x[middle]);
    }
    keep_in_branch(terms[links - 1]);  // or its loads would wait inside the store's branch
    RR_UNROLL
    for (int k = 0; k < links; ++k) {
      if (E::chains == kTwisterThreads || threadIdx.x < members(k))
        x_[threadIdx.x + at + k * E::chains + size] = terms[k];
    }
  }

 public:
  __device__ void start(const typename E::Terms& terms, const typename E::Recurrence& recurrence) {
    for (int i = threadIdx.x; i < size; i += kTwisterThreads) x_[i] = terms[i];
    const auto* from = reinterpret_cast<const char*>(&recurrence);
    if (threadIdx.x < sizeof recurrence_)
      reinterpret_cast<char*>(&recurrence_)[threadIdx.x] = from[threadIdx.x];
    __syncthreads();
  }

  // Makes at least `count` terms, and a chunk at most.
  __device__ void extend(uint32_t count) {
    const int middle = recurrence_.middle;
    RR_NO_UNROLL
    for (uint32_t at = 0; at < count; at += kStep) step(at, middle), __syncthreads();
  }

  __device__ void make_chunk() {
    const int middle = recurrence_.middle;
    RR_UNROLL
    for (uint32_t at = 0; at < kChunk; at += kStep) step(at, middle), __syncthreads();
  }

  __device__ uint32_t word(uint32_t at) const { return recurrence_.template word<Scalar>(x_ + at); }

  __device__ void save(typename E::Terms& terms, uint32_t from) const {
    for (int i = threadIdx.x; i < size; i += kTwisterThreads) terms[i] = x_[from + i];
  }

  // Drops `count` terms that have been made, once every thread is done with them.
  __device__ void pass(uint32_t count) {
    constexpr int each = (size + kTwisterThreads - 1) / kTwisterThreads;
    uint32_t* const x = x_ + threadIdx.x;
    uint32_t kept[each];
    RR_UNROLL
    for (int k = 0; k < each; ++k) kept[k] = x[count + k * kTwisterThreads];
    __syncthreads();
    RR_UNROLL
    for (int k = 0; k < each; ++k) x[k * kTwisterThreads] = kept[k];
    __syncthreads();
  }

  // Teams take the polynomial's words in turn.
  __device__ void jump(const typename E::Terms& by) {
    const uint32_t team = threadIdx.x / kTeam, first = threadIdx.x % kTeam * kShare;
    __shared__ typename E::Terms polynomial;
    for (int i = threadIdx.x; i < size; i += kTwisterThreads) polynomial[i] = by[i];
    uint32_t sum[kShare] = {};
    RR_NO_UNROLL
    for (uint32_t done = 0; done < size; done += kChunk / 32) {
      const uint32_t count = smaller<uint32_t>(size - done, kChunk / 32);
      make_chunk();
      RR_NO_UNROLL
      for (uint32_t i = team; i < count; i += kTwisterThreads / kTeam) {
        add_terms(x_ + 32 * i + first, polynomial[done + i], sum);
      }
      pass(kChunk);
    }
    for (int i = threadIdx.x; i < size; i += kTwisterThreads) x_[i] = 0;
    __syncthreads();
    RR_UNROLL
    for (int k = 0; k < kShare; ++k) atomicXor(&x_[first + k], sum[k]);
    __syncthreads();
  }
};

}  // namespace rocrand_np::gpu
