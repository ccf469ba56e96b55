#include "fill.h"

#include <future>
#include <system_error>

#include "instruction_sets.h"

namespace rocrand_np::cpu {
namespace {

// The parameters of a run of elements, side by side as a TransformKernel wants them.
template <class T>
struct Parameters {
  static constexpr size_t kCapacity = kMaxTransformWords * sizeof(uint32_t) / sizeof(T);
  alignas(64) T values[2][kCapacity + 64 / sizeof(T)];

  void gather(const Fill& fill, uint64_t first, size_t count) {
    for (int k = 0; k < 2; ++k) {
      if (fill.arrays) {
        gather_array(*fill.arrays, k, first, count);
      } else {
        std::fill_n(values[k], count, T(fill.scalars[k]));
      }
      std::fill_n(values[k] + count, 64 / sizeof(T), T{});
    }
  }

 private:
  void gather_array(const Broadcast& arrays, int k, uint64_t first, size_t count) {
    const T* data = static_cast<const T*>(arrays.data[k]);
    uint64_t index[kMaxAxes], at = 0;
    for (int i = 0; i < arrays.axes; first /= arrays.axis[i++].length) {
      index[i] = first % arrays.axis[i].length;
      at += index[i] * arrays.axis[i].stride[k];
    }
    for (T *to = values[k], *end = to + count; to != end;) {
      const uint64_t stride = arrays.axis[0].stride[k];
      uint64_t moved = std::min<uint64_t>(end - to, arrays.axis[0].length - index[0]);
      for (uint64_t i = 0; i < moved; ++i) *to++ = data[at + i * stride];
      for (int i = 0; i < arrays.axes; ++i, moved = 1) {
        const Broadcast::Axis& axis = arrays.axis[i];
        at += moved * axis.stride[k];
        if ((index[i] += moved) < axis.length) break;
        at -= axis.length * axis.stride[k];
        index[i] = 0;
      }
    }
  }
};

template <class D, class T = typename D::Type>
Fault check_all(const Fill& fill) {
  if (!fill.arrays) return D::check(T(fill.scalars[0]), T(fill.scalars[1]));
  Parameters<T> parameters;
  for (uint64_t first = 0; first < fill.count; first += parameters.kCapacity) {
    const size_t count = std::min<uint64_t>(parameters.kCapacity, fill.count - first);
    parameters.gather(fill, first, count);
    for (size_t i = 0; i < count; ++i) {
      const Fault fault = D::check(parameters.values[0][i], parameters.values[1][i]);
      if (fault != Fault::none) return fault;
    }
  }
  return Fault::none;
}

// One thread's work. Depends on the distribution only through its type of value.
template <class T>
void fill_range(WordStream& stream, const Fill& fill, bool fast, uint64_t first, uint64_t count) {
  TransformKernel* const transform = kernels().transform[fill.distribution];
  const T scalars[] = {T(fill.scalars[0]), T(fill.scalars[1])};
  Parameters<T> parameters;

  T* const out = static_cast<T*>(fill.out);
  T* done = out + first;
  uint32_t* made = reinterpret_cast<uint32_t*>(done);
  uint32_t* const end = reinterpret_cast<uint32_t*>(done + count);
  while (made != end) {
    made += stream.read_some(made, end - made);
    // Stopping at a cache line leaves the next transform aligned, and never splits a value.
    const uintptr_t stop = reinterpret_cast<uintptr_t>(made) & ~uintptr_t(made == end ? 0 : 63);
    if (stop <= reinterpret_cast<uintptr_t>(done) || fill.distribution == kWords) continue;
    const size_t ready = reinterpret_cast<T*>(stop) - done;
    if (fast) {
      transform(done, ready, scalars, scalars + 1, true);
    } else {
      parameters.gather(fill, done - out, ready);
      transform(done, ready, parameters.values[0], parameters.values[1], false);
    }
    done += ready;
  }
}

// Runs `work` on up to `threads` threads, this one included. None outlives the call, so a fork
// never inherits a pool.
template <class Work>
void run_on_threads(uint64_t threads, Work work) {
  std::vector<std::future<void>> helpers;  // each waits in its destructor, and passes errors on
  helpers.reserve(threads);
  try {
    while (helpers.size() + 1 < threads) helpers.push_back(std::async(std::launch::async, work));
  } catch (const std::system_error&) {  // the threads that did start take the others' share
  }
  work();
  for (std::future<void>& helper : helpers) helper.get();
}

template <class T>
void fill_shared(WordStream& stream, const Fill& fill, bool fast, uint64_t first, uint64_t count,
                 uint64_t threads) {
  constexpr uint64_t words = sizeof(T) / sizeof(uint32_t);
  const uint64_t jump_words = stream.engine()->jump_words;
  threads = std::min(threads, count * words / std::max(kWordsPerThread, 2 * jump_words));
  if (threads < 2) return fill_range<T>(stream, fill, fast, first, count);

  // Several chunks for each thread even out slow cores, where jumps are cheap. Large ones keep two
  // threads from faulting on the same huge page.
  const uint64_t share =
      jump_words ? (count - 1) / threads + 1 : std::min<uint64_t>(count / (4 * threads), 1 << 20);
  const uint64_t chunk = (share - 1) / kTileWords * kTileWords + kTileWords;
  uint32_t start[kMaxStateWords], end[kMaxStateWords];
  stream.get_state(start);
  std::atomic<uint64_t> taken{0};
  run_on_threads(threads, [&] {
    WordStream own(stream.engine());
    for (uint64_t at; (at = taken.fetch_add(chunk)) < count;) {
      own.set_state(start);
      own.skip(at * words);
      fill_range<T>(own, fill, fast, first + at, std::min(chunk, count - at));
      if (count - at <= chunk) own.get_state(end);
    }
  });
  stream.set_state(end);
}

}  // namespace

Fault check_parameters(const Fill& fill) {
  Fault fault = Fault::none;
  visit(Distributions{}, fill.distribution,
        [&](auto d) { fault = check_all<typename decltype(d)::type>(fill); });
  return fault;
}

void fill(WordStream& stream, const Fill& fill, uint64_t first, uint64_t count, int threads) {
  visit(Distributions{}, fill.distribution, [&](auto d) {
    using D = typename decltype(d)::type;
    fill_shared<typename D::Type>(stream, fill, takes_fast_path<D>(fill), first, count, threads);
  });
}

}  // namespace rocrand_np::cpu
