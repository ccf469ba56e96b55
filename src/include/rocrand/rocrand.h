// The host functions that rocRAND's in-kernel API needs. Its generators are in Python, as
// rocrand_np.rocrand.
#pragma once

#include "layer/runtime.h"
#include "layer/states.h"
#include "layer/table_building.h"

enum rocrand_status {
  ROCRAND_STATUS_SUCCESS = 0,
  ROCRAND_STATUS_ALLOCATION_FAILED = 102,
  ROCRAND_STATUS_OUT_OF_RANGE = 104,
  ROCRAND_STATUS_INTERNAL_ERROR = 108
};

/// Makes a table of the values `offset`, `offset + 1`, ... in device memory. Weights must be
/// finite, not negative and not all 0.
inline rocrand_status rocrand_create_discrete_distribution(const double* weights, unsigned size,
                                                           unsigned offset,
                                                           rocrand_discrete_distribution* out) {
  using namespace rocrand_np::roc;
  if (!weights || !out || !size) return ROCRAND_STATUS_OUT_OF_RANGE;
  const double total = std::accumulate(weights, weights + size, 0.0);
  if (!(total > 0 && total < HUGE_VAL) || *std::min_element(weights, weights + size) < 0)
    return ROCRAND_STATUS_OUT_OF_RANGE;
  std::vector<char> arrays(table_bytes(size));
  build_table(weights, table_at(arrays.data(), size, offset));
  void* memory;
  if (!allocate(&memory, sizeof(Table) + arrays.size())) return ROCRAND_STATUS_ALLOCATION_FAILED;
  Table* const made = static_cast<Table*>(memory);
  const Table table = table_at(made + 1, size, offset);
  if (!upload(made, &table, sizeof table) || !upload(made + 1, arrays.data(), arrays.size()))
    return release(made), ROCRAND_STATUS_INTERNAL_ERROR;
  return *out = made, ROCRAND_STATUS_SUCCESS;
}

/// The same for Poisson counts, at a rate above 0 and up to 4.29e9.
inline rocrand_status rocrand_create_poisson_distribution(double lambda,
                                                          rocrand_discrete_distribution* out) {
  if (!(lambda > 0 && lambda <= rocrand_np::roc::kLargestRate)) return ROCRAND_STATUS_OUT_OF_RANGE;
  std::vector<double> weights;
  const unsigned first = rocrand_np::roc::poisson_weights(lambda, weights);
  return rocrand_create_discrete_distribution(weights.data(), weights.size(), first, out);
}

/// Frees a table.
inline rocrand_status rocrand_destroy_discrete_distribution(rocrand_discrete_distribution table) {
  if (!table) return ROCRAND_STATUS_OUT_OF_RANGE;
  return rocrand_np::roc::release(table) ? ROCRAND_STATUS_SUCCESS : ROCRAND_STATUS_INTERNAL_ERROR;
}

/// Seeds `n` states in device memory, one for each of the first `n` parameter sets, up to 512.
inline rocrand_status rocrand_make_state_mtgp32(rocrand_np::roc::MtgpState* states,
                                                const rocrand_np::MTGP32::Set* sets, int n,
                                                unsigned long long seed) {
  using namespace rocrand_np;
  if (n < 0 || n > MTGP32::variants) return ROCRAND_STATUS_OUT_OF_RANGE;
  std::vector<roc::MtgpState> made(n);
  for (int i = 0; i < n; ++i) {
    store(made[i].terms, MTGP32::seed_rocrand(seed, i, sets[i]).x);
    made[i].set = i, made[i].recurrence = MTGP32::Recurrence(sets[i]);
  }
  const bool sent = n == 0 || roc::upload(states, made.data(), n * sizeof made[0]);
  return sent ? ROCRAND_STATUS_SUCCESS : ROCRAND_STATUS_ALLOCATION_FAILED;
}

/// Copies all 512 parameter sets to device memory, for `rocrand_mtgp32_set_params`.
inline rocrand_status rocrand_make_constant(const rocrand_np::MTGP32::Set* sets,
                                            rocrand_np::roc::MtgpSets* out) {
  const bool sent = rocrand_np::roc::upload(out, sets, sizeof *out);
  return sent ? ROCRAND_STATUS_SUCCESS : ROCRAND_STATUS_ALLOCATION_FAILED;
}
