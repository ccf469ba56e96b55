// rocRAND's names, for the run-time compilers.
#include <rocrand/rocrand_kernel.h>

extern "C" __global__ void draw(double* out, rocrand_discrete_distribution table,
                                rocrand_state_mtgp32* shared, const unsigned long long* vectors) {
  rocrand_state_xorwow xorwow;
  rocrand_state_philox4x32_10 philox;
  rocrand_state_mrg32k3a mrg;
  rocrand_state_sobol64 sobol;
  rocrand_init(123, threadIdx.x, 0, &xorwow);
  rocrand_init(123, threadIdx.x, 1, &philox);
  rocrand_init(vectors, threadIdx.x, &sobol);
  skipahead_sequence(threadIdx.x, &mrg);
  out[threadIdx.x] = rocrand_poisson(&xorwow, out[0]) + rocrand_normal_double4(&philox).w +
                     rocrand_log_normal(&mrg, 0, 1) + rocrand_discrete(shared, table) +
                     rocrand_normal(&sobol);
}
