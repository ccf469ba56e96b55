// Writes the words of a window. Each thread skips to a piece of its own.
#pragma once

#include <rocrand_np/kernel/reader.h>

#include "../common/window.h"
#include "platform.h"

namespace rocrand_np::gpu {

constexpr int kWindowThreads = 128;

template <class E>
struct WindowArguments {
  Window window;
  typename E::State state;
  uint32_t* out;
  uint64_t first, count, piece;
};

template <class E>
__global__ void __launch_bounds__(kWindowThreads)
    window_kernel(RR_IN_PLACE const WindowArguments<E> given) {
  const WindowArguments<E>& args = in_place(given);
  uint64_t at = (uint64_t{blockIdx.x} * kWindowThreads + threadIdx.x) * args.piece;
  for (const uint64_t end = smaller(at + args.piece, args.count); at < end;) {
    typename E::State state = args.state;
    if constexpr (E::family == Family::counter) {
      for (uint32_t& word : state.key.at) avoid_scalar_registers(word);
    }
    skip_words<E>(state, args.window.place(args.first + at));
    Reader<E> reader(state);
    const uint64_t stop = smaller(end, at + args.window.run - (args.first + at) % args.window.run);
    RR_NO_UNROLL
    while (at < stop) {
      if (at + 4 <= stop && reinterpret_cast<uintptr_t>(args.out + at) % 16 == 0) {
        store_values(args.out + at,
                     Quad{{reader.next(), reader.next(), reader.next(), reader.next()}});
        at += 4;
      } else {
        args.out[at++] = reader.next();
      }
    }
  }
}

template <class E>
void launch_window([[maybe_unused]] WindowArguments<E> args, [[maybe_unused]] hipStream_t stream) {
  if constexpr (E::family == Family::twister) {  // a jump for each run would take far too long
    throw Failure{hipErrorInvalidValue};
  } else {
    args.piece = smaller<uint64_t>(args.window.run, E::family == Family::counter ? 32 : 512);
    launch(window_kernel<E>, divide_up(args.count, args.piece * kWindowThreads), kWindowThreads,
           stream, args);
  }
}

}  // namespace rocrand_np::gpu
