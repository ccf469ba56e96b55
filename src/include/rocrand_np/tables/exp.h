// Written by tools/make_tables.py. Do not edit.
// clang-format off
#pragma once

#include "../config.h"

namespace rocrand_np::tables {

// (exp(r) - 1) / r for |r| <= ln(2) / 2, lowest power first.
RR_INLINE constexpr Array<float, 5> exp_terms(float) {
  return {{
    0x1.000000p+0f,
    0x1.fffdfcp-2f,
    0x1.5554c2p-3f,
    0x1.5739f8p-5f,
    0x1.1225dcp-7f,
  }};
}

RR_INLINE constexpr Array<double, 11> exp_terms(double) {
  return {{
    0x1.0000000000000p+0,
    0x1.0000000000006p-1,
    0x1.5555555555557p-3,
    0x1.5555555551c31p-5,
    0x1.111111110ff7dp-7,
    0x1.6c16c1807a995p-10,
    0x1.a01a01aca579dp-13,
    0x1.a019a29a567efp-16,
    0x1.71ddffded4e6dp-19,
    0x1.28a6ae1deececp-22,
    0x1.af52b2a086bbfp-26,
  }};
}

}  // namespace rocrand_np::tables
