// Skipping ahead in a Twister, on the host.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <utility>

#include "lanes.h"
#include "math/gf2_ring.h"

namespace rocrand_np {

using AddRows = void(const uint32_t* (&from)[8], uint32_t* sum);

// The caches take no lock, so that a fork cannot inherit a held one.
template <class E>
class TwisterJumps {
  using Recurrence = typename E::Recurrence;
  using Terms = typename E::Terms;
  using Distance = std::vector<uint32_t>;
  static constexpr int size = E::size;
  static constexpr uint32_t kMostSteps = 1 << 17;  // cheaper than a jump

  static void step(const Recurrence& recurrence, Terms& terms, uint32_t count) {
    for (; count > size; count -= size) E::slide(recurrence, terms, size);
    E::slide(recurrence, terms, count);
  }

  // Programs repeat their distances, so the latest are kept.
  static const Gf2Polynomial& polynomial(uint32_t variant, const Distance& distance) {
    thread_local std::deque<std::pair<std::pair<uint32_t, Distance>, Gf2Polynomial>> latest;
    const auto key = std::make_pair(variant, distance);
    for (const auto& known : latest) {
      if (known.first == key) return known.second;
    }
    if (latest.size() == 8) latest.pop_back();
    latest.emplace_front(key, ring(variant).power_of_x(distance.data(), distance.size()));
    return latest.front().second;
  }

 public:
  static constexpr int length = (size + 3) / 4 * 4;  // aligned for vectors

  // A jump's inner loop. A caller may pass it compiled for wider vectors.
  static __attribute__((always_inline)) void add_rows(const uint32_t* (&from)[8],
                                                      uint32_t* __restrict sum) {
    for (int j = 0; j < length; ++j) {
      for (const uint32_t* row : from) sum[j] ^= row[j];
    }
  }

  static void plain_add_rows(const uint32_t* (&from)[8], uint32_t* sum) { add_rows(from, sum); }

  // Horner's rule, a word of the polynomial at a time: the sum takes 32 steps, and gains a row for
  // each of the word's eight digits. A digit's row is the sum of the sequences that it selects.
  static void jump(const Recurrence& recurrence, Terms& terms, const Gf2Polynomial& by,
                   AddRows* add) {
    constexpr int stride = length + 32;
    std::vector<uint32_t> rows(16 * stride), x(stride + 3), sums(33 * size + stride);
    store(x.data(), terms);
    E::extend(recurrence, x.data(), stride + 3 - size);
    for (int digit = 1; digit < 16; ++digit) {
      const uint32_t *rest = &rows[(digit & (digit - 1)) * stride],
                     *from = &x[__builtin_ctz(digit)];
      for (int j = 0; j < stride; ++j) rows[digit * stride + j] = rest[j] ^ from[j];
    }
    uint32_t* sum = sums.data();
    for (int word = size; word--;) {
      E::extend(recurrence, sum, 32);
      sum += 32;
      const uint32_t* from[8];
      for (int k = 0; k < 8; ++k) from[k] = &rows[(by[word] >> 4 * k & 15) * stride + 4 * k];
      add(from, sum);
    }
    terms = load<Terms>(sum);
  }

  static Gf2Ring ring(uint32_t variant) {
    static std::atomic<const Gf2Polynomial*> moduli[E::variants];
    if (!moduli[variant]) {
      const Recurrence recurrence(variant);
      std::vector<uint32_t> x(66 * size);
      x[1] = 1;
      E::extend(recurrence, x.data(), 65 * size);
      const uint32_t* term = &x[size];
      auto found = std::make_unique<Gf2Polynomial>(gf2_modulus(size, [&] { return *term++ & 1; }));
      const Gf2Polynomial* none = nullptr;
      if (moduli[variant].compare_exchange_strong(none, found.get())) found.release();
    }
    return Gf2Ring(*moduli[variant]);
  }

  static void advance(typename E::State& state, const uint32_t* limbs, size_t count,
                      AddRows* add = plain_add_rows) {
    while (count && limbs[count - 1] == 0) --count;
    if (count == 0) return;
    const Recurrence recurrence(E::variant(state));
    if (count == 1 && limbs[0] <= kMostSteps) {
      return step(recurrence, state.x, limbs[0] + E::pass(state, limbs[0]));
    }
    // Stopping `size` short makes the jump the same whatever the lead.
    Distance distance(limbs, limbs + count);
    uint64_t borrow = size, remainder = 0;
    for (uint32_t& limb : distance) borrow = std::exchange(limb, limb - borrow) < borrow;
    for (size_t i = count; i--;) remainder = (remainder << 32 | limbs[i]) % size;
    jump(recurrence, state.x, polynomial(E::variant(state), distance), add);
    step(recurrence, state.x, size + E::pass(state, size + remainder));
  }
};

}  // namespace rocrand_np
