// Written by tools/make_tables.py. Do not edit.
// clang-format off
#pragma once

#include "../config.h"

namespace rocrand_np::tables {

// (exp(r) - 1) / r for |r| <= ln(2) / 2, lowest power first.
RR_FLOAT_TERMS(exp_terms, 5,
  0x1.000000p+0f,
  0x1.fffdfcp-2f,
  0x1.5554c2p-3f,
  0x1.5739f8p-5f,
  0x1.1225dcp-7f)

RR_DOUBLE_TERMS(exp_terms, 11,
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
  0x1.af52b2a086bbfp-26)

// (ln(1 + f) - f) / f^2 for 1 + f between the square roots of 1/2 and 2.
RR_FLOAT_TERMS(log_terms, 8,
  -0x1.fffffep-2f,
  0x1.555658p-2f,
  -0x1.0003b8p-2f,
  0x1.98f902p-3f,
  -0x1.538170p-3f,
  0x1.304c8ep-3f,
  -0x1.243b58p-3f,
  0x1.6ac13ap-4f)

RR_DOUBLE_TERMS(log_terms, 19,
  -0x1.fffffffffffffp-2,
  0x1.555555555543ap-2,
  -0x1.0000000000263p-2,
  0x1.99999999ddf17p-3,
  -0x1.5555555557ef6p-3,
  0x1.249248fe1d6f4p-3,
  -0x1.ffffffab5a418p-4,
  0x1.c71c851ad6f0ap-4,
  -0x1.9999bdfa8413cp-4,
  0x1.745a902dace46p-4,
  -0x1.554ec7f5be57ap-4,
  0x1.3b415fdc13ea3p-4,
  -0x1.252dffbadd5c0p-4,
  0x1.0f7a38f3de171p-4,
  -0x1.f09296b55cac1p-5,
  0x1.e88dcd72284cdp-5,
  -0x1.133ab6447072bp-4,
  0x1.0194186e29ed2p-4,
  -0x1.d32c7fb1b457ap-6)

// s cot(pi s) / (1/4 - s^2) for |s| <= 1/2, in s^2.
RR_FLOAT_TERMS(cot_terms, 7,
  0x1.45f306p+0f,
  0x1.ceee76p-1f,
  0x1.b8cbcep-1f,
  0x1.af471ep-1f,
  0x1.e81daep-1f,
  0x1.1f8694p-2f,
  0x1.1f5d78p+1f)

RR_DOUBLE_TERMS(cot_terms, 15,
  0x1.45f306dc9c883p+0,
  0x1.ceef1ace2a865p-1,
  0x1.b89b1cc83ed28p-1,
  0x1.b403b64a65a78p-1,
  0x1.b2f1d6d6b9bb4p-1,
  0x1.b2af0e8fc693ap-1,
  0x1.b2a3e4676b633p-1,
  0x1.b2472878fec3dp-1,
  0x1.b65d901f11682p-1,
  0x1.93bff955a7320p-1,
  0x1.332d4e66b45f8p+0,
  -0x1.2b87bdcb9a6ebp-1,
  0x1.33754418ec70dp+2,
  -0x1.7cd968f35e98ap+2,
  0x1.b3419c879d386p+2)

// sqrt(2) times sin(r) / r and cos(r), for |r| <= pi / 2, in r^2.
RR_FLOAT_TERMS(sine_terms, 5,
  0x1.6a09e6p+0f,
  -0x1.e2b7d0p-3f,
  0x1.82298cp-7f,
  -0x1.25c1e0p-12f,
  0x1.ee7ceap-19f)

RR_DOUBLE_TERMS(sine_terms, 9,
  0x1.6a09e667f3bcdp+0,
  -0x1.e2b7dddfefa66p-3,
  0x1.822cb17ff2e50p-7,
  -0x1.263a6edb601c2p-12,
  0x1.0589461662999p-18,
  -0x1.3055426e81493p-25,
  0x1.f36a4946b25d0p-33,
  -0x1.303e37e7fd2e5p-40,
  0x1.15578227a82ddp-48)

RR_FLOAT_TERMS(cosine_terms, 5,
  0x1.6a09e6p+0f,
  -0x1.6a09c2p-1f,
  0x1.e2af46p-5f,
  -0x1.00ce64p-9f,
  0x1.12ab1ep-15f)

RR_DOUBLE_TERMS(cosine_terms, 9,
  0x1.6a09e667f3bcdp+0,
  -0x1.6a09e667f3bcap-1,
  0x1.e2b7dddfef877p-5,
  -0x1.017320ffeea96p-9,
  0x1.263a6ed6be861p-15,
  -0x1.a2753a2e46c9cp-22,
  0x1.95c60e036d3c4p-29,
  -0x1.1d2feb73a949ap-36,
  0x1.258c63c8413ddp-44)

// atan(t) / t for |t| <= 1, in t^2.
RR_DOUBLE_TERMS(atan_terms, 21,
  0x1.0000000000000p+0,
  -0x1.555555555551cp-2,
  0x1.99999999948c3p-3,
  -0x1.2492492351ef4p-3,
  0x1.c71c71759a4d2p-4,
  -0x1.745d10fd45fd8p-4,
  0x1.3b135ea74b8edp-4,
  -0x1.110e111b60ccdp-4,
  0x1.e1b8b53b28535p-5,
  -0x1.ae517999d2631p-5,
  0x1.82af240961ce8p-5,
  -0x1.59322dac1b66cp-5,
  0x1.2b47b1a7660c4p-5,
  -0x1.e721a2b41e1f4p-6,
  0x1.64c0958afc86ap-6,
  -0x1.c102a1b061457p-7,
  0x1.ce753b612663bp-8,
  -0x1.70b12512c6014p-9,
  0x1.a683989bb9b6ep-11,
  -0x1.338a7f27a4621p-13,
  0x1.a9369b6199c64p-17)

// ln k! less Stirling's formula for the gamma function at k + 1.
constexpr int stirling_errors_rows = 16;
RR_INLINE const double* stirling_errors() {
  static constexpr double rows[16] = {
    0x1.4c071bcda0a5bp-4,
    0x1.52a9b923ea649p-5,
    0x1.c579a268d80b3p-6,
    0x1.54a2662fd78a9p-6,
    0x1.10b4e513fcbedp-6,
    0x1.c6b167bebdf36p-7,
    0x1.85d4d612e4a86p-7,
    0x1.552805e7b3076p-7,
    0x1.2f4871b12ab64p-7,
    0x1.10f9d4c0743a7p-7,
    0x1.f0593088014f8p-8,
    0x1.c7018733aa9c6p-8,
    0x1.a40514700f36cp-8,
    0x1.86076c002d4a7p-8,
    0x1.6c08f6f194a10p-8,
    0x1.5549f7dd113bcp-8,
  };
  return rows;
}

}  // namespace rocrand_np::tables
