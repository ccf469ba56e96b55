// A program written for rocRAND, which follows a script of calls on one STATE. As CUDA or HIP, it
// does so in a kernel.
#include <rocrand/rocrand_kernel.h>
#include <rocrand/rocrand_mtgp32_11213.h>

#include <memory>

#if defined(__CUDACC__) || defined(__HIP__)
#define ON_GPU 1
#else
#define __global__
#define __device__
#define __shared__
#endif

using U64 = unsigned long long;

struct Step {
  U64 call, n;
  double lambda;
};

// test_rocrand_header.py has the same layout.
struct Script {
  U64 seed[4], subsequence, offset, threads, thread, count, made;
  U64 vectors[64];
  Step steps[1024];
  U64 results[4096];
};

__device__ void init(const Script& s, rocrand_state_lfsr113* state) {
  rocrand_init(make_uint4(s.seed[0], s.seed[1], s.seed[2], s.seed[3]), s.subsequence, s.offset,
               state);
}
__device__ void init(const Script& s, rocrand_state_sobol32* state) {
  rocrand_init(reinterpret_cast<const unsigned*>(s.vectors), s.offset, state);
}
__device__ void init(const Script& s, rocrand_state_scrambled_sobol32* state) {
  rocrand_init(reinterpret_cast<const unsigned*>(s.vectors), s.seed[0], s.offset, state);
}
__device__ void init(const Script& s, rocrand_state_sobol64* state) {
  rocrand_init(s.vectors, s.offset, state);
}
__device__ void init(const Script& s, rocrand_state_scrambled_sobol64* state) {
  rocrand_init(s.vectors, s.seed[0], s.offset, state);
}
template <class S>
__device__ void init(const Script& s, S* state) {
  rocrand_init(s.seed[0], s.subsequence, s.offset, state);
}

// Each number takes 64 bits: a double's, or an integer's.
struct Results {
  U64* next;
  bool kept;
  __device__ void operator()(U64 x) {
    if (kept) *next++ = x;
  }
  __device__ void operator()(unsigned x) { (*this)(U64{x}); }
  __device__ void operator()(double x) { (*this)(U64{rocrand_np::bit_cast<U64>(x)}); }
  __device__ void operator()(float x) { (*this)(double{x}); }
  template <class V>
  __device__ void operator()(V v) {
    (*this)(v.x), (*this)(v.y);
    if constexpr (sizeof v == 4 * sizeof v.x) (*this)(v.z), (*this)(v.w);
  }
};

template <class S>
__global__ void follow(Script* script, rocrand_discrete_distribution table,
                       [[maybe_unused]] rocrand_state_mtgp32* engines,
                       [[maybe_unused]] mtgp32_params* sets) {
  using namespace rocrand_np;
  constexpr bool is_mtgp = same_type<S, rocrand_state_mtgp32>;
  constexpr bool is_sobol = S::manner == roc::Manner::quasi;
  __shared__ rocrand_state_mtgp32 shared;
  S own, *state = &own;
  if constexpr (is_mtgp) {
    rocrand_state_mtgp32* const engine = engines + script->subsequence;
    rocrand_mtgp32_set_params(engine, sets);
    engine->barrier();
    rocrand_mtgp32_block_copy(engine, state = &shared);
  } else {
    init(*script, state);
  }
  Results put{script->results, shared.thread() == script->thread};
  for (const Step* step = script->steps; step < script->steps + script->count; ++step) {
    U64 call = step->call;  // the number of a line below
    const auto is = [&](const char*) { return call-- == 0; };
    if (is("rocrand")) put(rocrand(state));
    if (is("uniform")) put(rocrand_uniform(state));
    if (is("uniform_double")) put(rocrand_uniform_double(state));
    if (is("normal")) put(rocrand_normal(state));
    if (is("normal_double")) put(rocrand_normal_double(state));
    if (is("log_normal")) put(rocrand_log_normal(state, 1.5, 0.25));
    if (is("log_normal_double")) put(rocrand_log_normal_double(state, 1.5, 0.25));
    if (is("poisson")) put(rocrand_poisson(state, step->lambda));
    if (is("discrete")) put(rocrand_discrete(state, table));
    if (is("discrete_alias"))
      put(roc::look_up<roc::Lookup::alias>(*table, S::Style::fraction(state->next())));
    if (is("discrete_cdf"))
      put(roc::look_up<roc::Lookup::cdf>(*table, S::Style::fraction(state->next())));
    if (is("next")) put(U64{state->next()});
    if (is("skipahead")) {
      if constexpr (!is_mtgp) skipahead(step->n, state);
    }
    if constexpr (!is_sobol) {
      if (is("normal2")) put(rocrand_normal2(state));
      if (is("normal_double2")) put(rocrand_normal_double2(state));
      if (is("log_normal2")) put(rocrand_log_normal2(state, 1.5, 0.25));
      if (is("log_normal_double2")) put(rocrand_log_normal_double2(state, 1.5, 0.25));
      if (is("rocrand2")) put(rocrand2(state));
      if (is("rocrand4")) put(rocrand4(state));
    }
    if constexpr (!is_sobol && !is_mtgp) {
      if (is("skipahead_subsequence")) skipahead_subsequence(step->n, state);
      if (is("skipahead_sequence")) skipahead_sequence(step->n, state);
    }
    if constexpr (same_type<S, rocrand_state_philox4x32_10>) {
      if (is("uniform2")) put(rocrand_uniform2(state));
      if (is("uniform4")) put(rocrand_uniform4(state));
      if (is("uniform_double2")) put(rocrand_uniform_double2(state));
      if (is("uniform_double4")) put(rocrand_uniform_double4(state));
      if (is("normal4")) put(rocrand_normal4(state));
      if (is("normal_double4")) put(rocrand_normal_double4(state));
      if (is("log_normal4")) put(rocrand_log_normal4(state, 1.5, 0.25));
      if (is("log_normal_double4")) put(rocrand_log_normal_double4(state, 1.5, 0.25));
      if (is("poisson4")) put(rocrand_poisson4(state, step->lambda));
      if (is("discrete4")) put(rocrand_discrete4(state, table));
    }
  }
  if (put.kept) script->made = put.next - script->results;
}

template <class T>
auto on_device(size_t count) {
  void* memory = nullptr;
  rocrand_np::roc::allocate(&memory, count * sizeof(T));
  return std::unique_ptr<T, bool (*)(void*)>(static_cast<T*>(memory), rocrand_np::roc::release);
}

// The table has the weights, or without any is Poisson's.
extern "C" int run(Script* script, const double* weights, unsigned size, unsigned offset) {
  rocrand_discrete_distribution table;
  int status = size ? rocrand_create_discrete_distribution(weights, size, offset, &table)
                    : rocrand_create_poisson_distribution(*weights, &table);
  if (status != ROCRAND_STATUS_SUCCESS) return status;
  const auto engines = on_device<rocrand_state_mtgp32>(512);
  const auto sets = on_device<mtgp32_params>(1);
  const auto copy = on_device<Script>(1);
  status |=
      rocrand_make_state_mtgp32(engines.get(), mtgp32dc_params_fast_11213, 512, script->seed[0]);
  status |= rocrand_make_constant(mtgp32dc_params_fast_11213, sets.get());
  status |= !rocrand_np::roc::upload(copy.get(), script, sizeof *script);
#if ON_GPU
  follow<STATE><<<1, script->threads>>>(copy.get(), table, engines.get(), sets.get());
#else
  follow<STATE>(copy.get(), table, engines.get(), sets.get());
#endif
  status |= !rocrand_np::roc::upload(script, copy.get(), sizeof *script);
  return status | rocrand_destroy_discrete_distribution(table);
}
