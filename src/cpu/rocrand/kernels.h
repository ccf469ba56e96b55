// The inner loops of rocRAND's orders, which are compiled once for each instruction set.
#pragma once

#include "../../common/rocrand/orders.h"

namespace rocrand_np::roc {

// Turns the outputs of `count` groups into their values. 64-bit outputs have the high word first.
using GroupKernel = void(const uint32_t* outputs, size_t count, const Parameters&, char* values);

struct EngineKernels {
  GroupKernel* groups[Kinds::size];
  // Seeds lanes [first, end), in rising order. It writes a few past them.
  void (*start_lanes)(const Place&, uint32_t first, uint32_t end);
  // A group's outputs from each of `count` lanes.
  void (*step_lanes)(uint32_t* states, size_t count, int inputs, uint32_t* outputs);
};

// Once seeded, MT19937's generators lie in bands, so that neighbours' outputs share cache lines.
constexpr int kBand = 16;
using Band = uint32_t[MT19937::size][kBand];

struct CpuKernels {
  EngineKernels engines[HostEngines::size];
  GroupKernel* points[PointKinds::size];
  void (*tile)(TwisterState<MTGP32>&, int inputs, uint32_t* outputs);  // null drops them
  void (*twist)(Band&);
  void (*band_row)(const Band&, int row, int inputs, uint32_t* outputs);
};

extern const CpuKernels kernels_avx512, kernels_avx2, kernels_baseline;

}  // namespace rocrand_np::roc
