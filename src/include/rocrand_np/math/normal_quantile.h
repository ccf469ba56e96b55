// The standard normal quantile at p = (bits + 1/2) / 2^32 or 2^64.
//
// Read as a signed integer, `bits` + 1/2 is the nearer tail's probability, negated in the upper
// tail. Its floating-point form picks a table row. No product feeds a sum outside an explicit fma,
// so a compiler that contracts expressions finds nothing to change.
#pragma once

#include "../lanes.h"
#include "../tables/normal.h"

namespace rocrand_np {

// A quintic for each half octave. Error: under 5e-7 max(1, |x|).
template <class L>
RR_INLINE typename L::F32 normal_quantile(const L& lanes, typename L::U32 bits) {
  using F = typename L::F32;
  using U = typename L::U32;
  constexpr uint32_t first_piece = 251;  // the exponent and first fraction bit of 0.375

  // The factor takes one step off the magnitude, which keeps the median inside the last octave.
  // Counting steps down from the piece's last float puts it back.
  const F whole = L::to_real(bit_cast<typename L::I32>(bits));
  const U tail = bit_cast<U>(L::fma(whole, splat<F>(0x1.fffffep-1f), splat<F>(0.5f)));
  const U piece = (tail >> 22 & 0x1ffu) - first_piece;
  const F steps = L::clear_bits_to_real(tail, 0x003fffffu);
  const F lower = polynomial<L>(steps, lanes.look_up(tables::normal_pieces(), piece));
  return bit_cast<F>(bit_cast<U>(lower) ^ (tail & 0x80000000u));
}

namespace tables {
RR_DOUBLE_TERMS(taylor_terms_0, 7, 1, 1. / 2, 1. / 3, 1. / 4, 1. / 5, 1. / 6, 1. / 7)
RR_DOUBLE_TERMS(taylor_terms_2, 5, 1. / 6, 7. / 24, 46. / 120, 326. / 720, 2556. / 5040)
RR_DOUBLE_TERMS(taylor_terms_4, 3, 7. / 120, 127. / 720, 1740. / 5040)
}  // namespace tables

// A Taylor step of degree 7 from the nearest node. The quantile obeys x'' = x x'^2, so its value
// and slope there give every term. Error: under 2e-15 max(1, |x|).
template <class L>
RR_INLINE typename L::F64 normal_quantile(const L& lanes, typename L::U64 bits) {
  using F = typename L::F64;
  using U = typename L::U64;
  constexpr uint64_t sign = uint64_t{1} << 63;
  constexpr int node_shift = 47;  // leaves the exponent and five bits
  constexpr uint64_t first_node = 1022 << 5;

  const U signed_tail = bit_cast<U>(L::to_real(bit_cast<typename L::I64>(bits)) + 0.5);
  constexpr uint64_t step = uint64_t{1} << node_shift;
  const U node = (signed_tail + step / 2) & (sign - step);
  const Array<F, 2> row =
      lanes.look_up(tables::normal_nodes(), (node - (first_node << node_shift)) >> node_shift);

  const F h = (L::abs(bit_cast<F>(signed_tail)) - bit_cast<F>(node)) * row[1];
  const F a = row[0] * h;
  const Array<F, 4> by_h_squared = {{
      polynomial<L>(a, tables::taylor_terms_0(0.0)),
      polynomial<L>(a, tables::taylor_terms_2(0.0)),
      polynomial<L>(a, tables::taylor_terms_4(0.0)),
      splat<F>(127. / 5040),
  }};
  const F lower = L::fma(h, polynomial<L>(h * h, by_h_squared), row[0]);
  return bit_cast<F>(bit_cast<U>(lower) ^ (signed_tail & sign));
}

}  // namespace rocrand_np
