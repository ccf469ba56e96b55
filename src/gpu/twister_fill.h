// Fills from a Twister, in its sequential order. Each block of threads starts from a checkpoint.
#pragma once

#include "twister_checkpoints.h"
#include "writer.h"

namespace rocrand_np::gpu {

// Shares start at multiples of this many words into the output, wherever the checkpoints lie.
constexpr uint32_t kShareAlignment = 128;

template <class E, class D>
struct TwisterArguments {
  typename E::Recurrence recurrence;
  Output<D> out;
  const typename E::Terms *start, *checkpoints;  // for the first block, and for the others
  typename E::Terms* end;
  uint32_t spacing, lead;  // the first checkpoint is spacing - lead words into the output
};

// Makes `count` words, and writes their values from word `done` of the share.
template <class E, class D>
__device__ void write_words(TwisterBlock<E>& block, const Writer<D>& writer, uint32_t done,
                            uint32_t count) {
  constexpr uint32_t row = D::words * kTwisterThreads;
  const uint32_t first = D::words * threadIdx.x;
  auto* const out = writer.place(done + first);
  const auto write = [&](uint32_t at) {
    uint32_t words[D::words];
    RR_UNROLL
    for (int k = 0; k < D::words; ++k) words[k] = block.word(first + at + k);
    out[at / D::words] = writer.value(words);
  };
  if (count == kChunk) {
    block.make_chunk();
    RR_UNROLL
    for (uint32_t at = 0; at < kChunk; at += row) write(at);
  } else {
    block.extend(count);
    RR_NO_UNROLL
    for (uint32_t at = 0; first + at < count; at += row) write(at);
  }
}

template <class E, class D>
__global__ void __launch_bounds__(kTwisterThreads)
    twister_kernel(RR_IN_PLACE const TwisterArguments<E, D> args) {
  __shared__ TwisterBlock<E> block;
  const uint32_t skipped = args.lead % kShareAlignment, lead = args.lead - skipped;
  const uint64_t first = blockIdx.x ? uint64_t{blockIdx.x} * args.spacing - lead : 0;
  const Writer<D> writer(args.out, first, args.spacing - (blockIdx.x ? 0 : lead));
  block.start(blockIdx.x ? args.checkpoints[blockIdx.x - 1] : *args.start,
              in_place(args).recurrence);

  if (blockIdx.x && skipped) {
    block.extend(kShareAlignment);
    block.pass(skipped);
  }
  uint32_t count;
  for (uint32_t done = 0;; done += kChunk) {
    count = smaller<uint32_t>(writer.words() - done, kChunk);
    write_words(block, writer, done, count);
    if (done + count == writer.words()) break;
    block.pass(kChunk);
  }
  if (blockIdx.x + 1 == gridDim.x) block.save(*args.end, count);
}

// Queues the output, or as much of it as one launch takes. Returns the words covered. `state` is
// read only if `place` is to start from it.
template <class E, class D>
uint64_t launch_twister(const typename E::State& state, Checkpoints& place, Output<D> out,
                        hipStream_t stream) {
  out.words = cover_with_checkpoints<E>(state, place, out.words, stream);
  auto* const slots = static_cast<typename E::Terms*>(place.memory);
  TwisterArguments<E, D> args{typename E::Recurrence(place.variant),
                              out,
                              slots + place.latest,
                              slots + place.kOwnSlots,
                              slots + (place.latest ^ 1),
                              place.kClosest,
                              0};
  if (out.words > place.kClosest) {
    args.checkpoints += place.offset / place.spacing;
    args.spacing = place.spacing, args.lead = place.offset % place.spacing;
  }
  const uint64_t shared = out.words + args.lead / kShareAlignment * kShareAlignment;
  launch(twister_kernel<E, D>, divide_up(shared, args.spacing), kTwisterThreads, stream, args);
  place.latest ^= 1, place.offset += out.words, place.taken += out.words;
  return out.words;
}

}  // namespace rocrand_np::gpu
