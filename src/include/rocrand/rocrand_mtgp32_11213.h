// rocRAND's name for MTGP32's parameter sets.
#pragma once

#include "rocrand_kernel.h"

#define mtgp32dc_params_fast_11213 (rocrand_np::tables::mtgp32_sets())
constexpr int mtgpdc_params_11213_num = rocrand_np::MTGP32::variants;
