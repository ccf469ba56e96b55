// Polynomials over GF(2) modulo a recurrence's characteristic one, on the host. Every engine that
// is linear over GF(2) computes its jumps here.
//
// Bit i of an array of words is the term x^i. If x^n = p(x), the state n steps on is the xor of the
// states i steps on, over the terms x^i of p.
#pragma once

#include <algorithm>
#include <vector>

#include "../config.h"

namespace rocrand_np {

using Gf2Polynomial = std::vector<uint32_t>;

namespace detail {

// A polynomial times every byte, so that it can be multiplied 64 bits at a time.
class Gf2Multiples {
  size_t limbs_, stride_;  // a row is a limb of zeros, then limbs_ that hold a multiple
  std::vector<uint64_t> rows_;

 public:
  Gf2Multiples(const uint32_t* p, size_t words)
      : limbs_((words + 1) / 2 + 1), stride_(limbs_ + 1), rows_(256 * stride_) {
    __builtin_memcpy(&rows_[stride_ + 1], p, 4 * words);
    for (size_t byte = 1; byte < 128; ++byte) {
      const uint64_t *one = &rows_[stride_], *half = &rows_[byte * stride_];
      uint64_t *even = &rows_[2 * byte * stride_], *odd = even + stride_;
      for (size_t i = 1; i <= limbs_; ++i) even[i] = half[i] << 1 | half[i - 1] >> 63;
      for (size_t i = 1; i <= limbs_; ++i) odd[i] = even[i] ^ one[i];
    }
  }

  void add_product(uint64_t factor, uint32_t* __restrict sum) const {
    if (factor == 0) return;
    const char* row[8];
    for (int k = 0; k < 8; ++k) {  // reading k bytes early multiplies by x^8k
      row[k] = reinterpret_cast<const char*>(&rows_[(factor >> 8 * k & 255) * stride_ + 1]) - k;
    }
    for (size_t i = 0, limbs = limbs_; i < limbs; ++i) {
      uint64_t limb = load<uint64_t>(sum + 2 * i);
      for (const char* from : row) limb ^= load<uint64_t>(from + 8 * i);
      __builtin_memcpy(sum + 2 * i, &limb, sizeof limb);
    }
  }
};

}  // namespace detail

// The modulus, less its leading term x^(32 words), for a state of that many words. `next_bit`
// steps the recurrence and gives one bit of it. This is Berlekamp and Massey's algorithm.
//
// Some states have bits that no later one depends on. A factor x for each makes jumps set them too.
template <class NextBit>
Gf2Polynomial gf2_modulus(size_t words, NextBit next_bit) {
  const size_t degree = 32 * words, count = 2 * degree, limbs = degree / 64 + 2;
  for (int i = 0; i < 32; ++i) next_bit();       // past those bits
  std::vector<uint64_t> history(3 * limbs + 1);  // the latest bit lowest
  std::vector<uint64_t> taps(2 * limbs), older(2 * limbs), before;
  taps[1] = older[1] = 1;  // limb 0 stays zero, to shift in from
  size_t length = 0, older_length = 0, gap = 1;
  for (size_t n = 0; n < count; ++n, ++gap) {
    const size_t at = count - 1 - n;
    uint64_t *recent = &history[at / 64], sum = 0;
    *recent |= uint64_t{next_bit()} << at % 64;
    for (size_t i = 0; i <= length / 64; ++i) {
      sum ^= taps[i + 1] & (recent[i] >> at % 64 | recent[i + 1] << 1 << (63 - at % 64));
    }
    if (!__builtin_parityll(sum)) continue;
    const bool grows = 2 * length <= n;
    if (grows) before = taps;
    uint64_t* __restrict to = &taps[gap / 64 + 1];
    for (size_t i = 0; i <= older_length / 64 + 1; ++i) {
      to[i] ^= older[i + 1] << gap % 64 | older[i] >> 1 >> (63 - gap % 64);
    }
    if (!grows) continue;
    older.swap(before);
    older_length = length, length = n + 1 - length, gap = 0;
  }
  Gf2Polynomial modulus(words);
  for (size_t i = 1; i <= length; ++i) {
    modulus[(degree - i) / 32] |= (taps[i / 64 + 1] >> i % 64 & 1) << (degree - i) % 32;
  }
  return modulus;
}

class Gf2Ring {
  static constexpr int kRun = 8;  // limbs
  size_t words_;
  uint64_t leading_;  // the modulus's 64 terms below its first
  detail::Gf2Multiples modulus_;
  std::vector<uint32_t> few_terms_;  // its exponents, if going through them is sooner

  Gf2Polynomial wide() const { return Gf2Polynomial(2 * words_ + 4 * kRun); }

  // Leaves the remainder in the low words.
  void reduce(Gf2Polynomial& p) const {
    if (!few_terms_.empty()) return reduce_by_terms(p);
    for (size_t at = (words_ + 1) / 2 * 2; at;) {
      at -= 2;
      uint64_t quotient = load<uint64_t>(&p[at + words_]);
      if (quotient == 0) continue;
      for (int bit = 63; bit; --bit) quotient ^= leading_ >> (64 - bit) & -(quotient >> bit & 1);
      modulus_.add_product(quotient, &p[at]);
    }
  }

  // The same for a modulus with few terms, all far enough below its first that a run of the top
  // limbs is its own quotient.
  void reduce_by_terms(Gf2Polynomial& p) const {
    for (size_t at = (words_ + 2 * kRun - 1) / (2 * kRun) * (2 * kRun); at;) {
      at -= 2 * kRun;
      uint64_t quotient[kRun + 3] = {};
      __builtin_memcpy(quotient + 1, &p[at + words_], 8 * kRun);
      for (const uint32_t term : few_terms_) {
        uint32_t* const to = &p[at + term / 64 * 2];
        for (int i = 0; i < kRun + 2; ++i) {
          const uint64_t shifted =
              quotient[i + 1] << term % 64 | quotient[i] >> 1 >> (63 - term % 64);
          store(to + 2 * i, load<uint64_t>(to + 2 * i) ^ shifted);
        }
      }
    }
  }

  static uint64_t square(uint64_t word) {
    word = (word | word << 16) & 0x0000ffff0000ffff;
    word = (word | word << 8) & 0x00ff00ff00ff00ff;
    word = (word | word << 4) & 0x0f0f0f0f0f0f0f0f;
    word = (word | word << 2) & 0x3333333333333333;
    return (word | word << 1) & 0x5555555555555555;
  }

 public:
  explicit Gf2Ring(const Gf2Polynomial& modulus)
      : words_(modulus.size()),
        leading_(uint64_t{modulus.back()} << 32 | (words_ > 1 ? modulus[words_ - 2] : 0)),
        modulus_(modulus.data(), words_) {
    for (uint32_t i = 0; i < 32 * words_; ++i) {
      if (modulus[i / 32] >> i % 32 & 1) few_terms_.push_back(i);
    }
    if (few_terms_.size() > words_ / 2 || few_terms_.back() + 64 * kRun > 32 * words_)
      few_terms_.clear();
  }

  void multiply(const uint32_t* p, const uint32_t* q, uint32_t* product) const {
    multiply(p, factor(q), product);
  }

  // A form of q that is worth keeping for many products.
  detail::Gf2Multiples factor(const uint32_t* q) const { return {q, words_}; }

  void multiply(const uint32_t* p, const detail::Gf2Multiples& multiples, uint32_t* product) const {
    Gf2Polynomial sum = wide();
    for (size_t i = 0; i < words_; i += 2) {
      multiples.add_product(p[i] | (i + 1 < words_ ? uint64_t{p[i + 1]} << 32 : 0), &sum[i]);
    }
    reduce(sum);
    __builtin_memcpy(product, sum.data(), 4 * words_);
  }

  // x^n, for n in 32-bit limbs, lowest first.
  Gf2Polynomial power_of_x(const uint32_t* n, size_t limbs) const {
    Gf2Polynomial power = wide();
    power[0] = 1;
    for (size_t bit = 32 * limbs; bit--;) {
      std::fill(power.begin() + words_, power.end(), 0);
      for (size_t i = words_; i--;) {
        const uint64_t limb = square(power[i]) << (n[bit / 32] >> bit % 32 & 1);
        __builtin_memcpy(&power[2 * i], &limb, sizeof limb);
      }
      reduce(power);
    }
    power.resize(words_);
    return power;
  }
};

}  // namespace rocrand_np
