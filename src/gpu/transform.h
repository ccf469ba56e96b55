// One kernel for each distribution, which takes any parameters and output type. It makes Philox's
// words itself. Other engines first write theirs to memory.
#pragma once

#include "../common/fill.h"
#include "platform.h"

namespace rocrand_np::gpu {

constexpr int kTransformThreads = 256;
constexpr uint32_t kMaxTile = RR_NVIDIA ? 2048 : 1024;  // elements for each block

// Where elements find their words, their parameters and their place.
struct Batch {
  Philox4x32_10::State state;
  const uint32_t* words;  // if set, in place of the state
  void* out;              // the whole fill's
  uint64_t first, count, columns;
  int item_bytes;
  uint32_t tile;
  uint64_t scalars[kMaxOperands];
  Operands arrays;  // of no axes if every parameter is a scalar
  bool plain;       // whether they have one axis, and items that need no conversion
};

template <class D>
struct TransformArguments {
  Batch batch;
  Ready<D> ready;  // for the scalars
};

// The first N parameters of an element, as Fill::scalars has them.
template <int N>
__device__ Array<uint64_t, kMaxOperands> read_parameters(const Batch& batch, unsigned integers,
                                                         uint64_t element) {
  Array<uint64_t, kMaxOperands> bits{};
  if (batch.plain) {
    RR_UNROLL
    for (int k = 0; k < N; ++k) {
      const char* data = batch.arrays.operand[k].data;
      bits[k] =
          data ? *reinterpret_cast<const uint64_t*>(data + element * batch.arrays.axis[0].stride[k])
               : batch.scalars[k];
    }
    return bits;
  }
  const auto offsets = batch.arrays.offsets<N>(element);
  RR_UNROLL
  for (int k = 0; k < N; ++k) {
    const Operands::Operand& operand = batch.arrays.operand[k];
    bits[k] =
        operand.data ? read_operand(operand, offsets[k], integers >> k & 1) : batch.scalars[k];
  }
  return bits;
}

// Lanes that skip every rare branch, and note whether that was wrong.
struct HastyLanes : Scalar {
  bool& doubtful;
  __host__ __device__ bool rarely(bool mask) const {
    doubtful |= mask;
    return false;
  }
};

template <class D, class L>
__device__ auto element_value(const L& lanes, const TransformArguments<D>& args, uint64_t element,
                              const uint32_t* words) {
  const Batch& batch = args.batch;
  Ready<D> ready = args.ready;
  if constexpr (D::parameters > 0) {
    if (batch.arrays.axes)
      ready = D::prepare(
          as_parameters<D>(read_parameters<D::drawing_parameters>(batch, D::integers, element).at));
  }
  if constexpr (D::form == Form::row) {
    D::value(lanes, join_words<D>(words), ready, [&](uint64_t column, uint64_t count) {
      put_item(batch.out, element * batch.columns + column, batch.item_bytes, count);
    });
  } else {
    return D::value(lanes, join_words<D>(words), ready);
  }
}

// Puts `count` words from number `first` in shared memory, and returns where they start.
__device__ inline const uint32_t* stage_words(const Batch& batch, uint64_t first, uint32_t count,
                                              Row<uint32_t, 4>* quads) {
  using E = Philox4x32_10;
  uint32_t* const words = quads->at;
  if (batch.words) {
    for (uint32_t i = threadIdx.x; i < count; i += kTransformThreads)
      words[i] = batch.words[first + i];
  } else {
    const E::Block start = E::add(batch.state.counter, first / 4);
    RR_NO_UNROLL
    for (uint32_t i = threadIdx.x; 4 * i < count + batch.state.index; i += kTransformThreads) {
      quads[i] = bit_cast<Row<uint32_t, 4>>(E::block(Scalar{}, batch.state, E::add(start, i)));
    }
  }
  __syncthreads();
  return words + batch.state.index;
}

template <class D>
__global__ void __launch_bounds__(kTransformThreads)
    transform_kernel(RR_IN_PLACE const TransformArguments<D> given) {
  uint32_t zero = 0;
  if constexpr (D::form == Form::row || D::form == Form::looping) avoid_scalar_registers(zero);
  const TransformArguments<D>& args = (&in_place(given))[zero];  // samplers need those registers
  const Batch& batch = args.batch;
  __shared__ Row<uint32_t, 4> quads[kMaxTile * D::words / 4 + 1];
  __shared__ uint32_t queued;
  if (threadIdx.x == 0) queued = 0;
  const uint64_t start = uint64_t{blockIdx.x} * batch.tile, first = batch.first + start;
  const uint32_t count = smaller<uint64_t>(batch.count - start, batch.tile);
  const uint32_t* const words = stage_words(batch, start * D::words, count * D::words, quads);
  const auto value = [&](const auto& lanes, uint32_t i) {
    return element_value(lanes, args, first + i, words + i * D::words);
  };
  char* const out = static_cast<char*>(batch.out) + first * batch.item_bytes;

  if constexpr (D::form == Form::row) {
    for (uint32_t i = threadIdx.x; i < count; i += kTransformThreads) value(Scalar{}, i);
  } else if constexpr (D::form == Form::looping) {
    // A whole wave would wait for each element that takes a rare branch, so those are queued and
    // then done together.
    __shared__ uint16_t queue[kMaxTile];
    uint32_t doubts = 0;  // a bit for each of this thread's elements
    const auto attempt = [&](auto hasty_value) {
      RR_NO_UNROLL
      for (uint32_t i = threadIdx.x, bit = 1; i < count; i += kTransformThreads, bit *= 2) {
        bool doubtful = false;
        put_item(out, i, batch.item_bytes, hasty_value(HastyLanes{{}, doubtful}, i));
        if (doubtful) doubts |= bit;
      }
    };
    if (batch.arrays.axes) {
      attempt(value);
    } else {
      attempt([&](const HastyLanes& lanes, uint32_t i) {
        return D::value(lanes, join_words<D>(words + i * D::words), args.ready);
      });
    }
    uint32_t at = doubts ? atomicAdd(&queued, __popc(doubts)) : 0;
    for (; doubts; doubts &= doubts - 1)
      queue[at++] = threadIdx.x + (__ffs(doubts) - 1) * kTransformThreads;
    __syncthreads();
    RR_NO_UNROLL
    for (uint32_t i = threadIdx.x, end = queued; i < end; i += kTransformThreads)
      put_item(out, queue[i], batch.item_bytes, value(Scalar{}, queue[i]));
  } else {
    constexpr int kTurn = 4;  // for a loop with no other branches
    using Stored = typename D::Stored;
    if (!batch.arrays.axes && batch.item_bytes == sizeof(Stored) && count == kMaxTile) {
      RR_NO_UNROLL
      for (uint32_t i = threadIdx.x; i < kMaxTile; i += kTurn * kTransformThreads) {
        RR_UNROLL
        for (int k = 0; k < kTurn * kTransformThreads; k += kTransformThreads) {
          (reinterpret_cast<Stored*>(out) + i)[k] =
              D::value(Scalar{}, join_words<D>(words + (i + k) * D::words), args.ready);
        }
      }
    } else {
      RR_NO_UNROLL
      for (uint32_t i = threadIdx.x; i < count; i += kTransformThreads)
        put_item(out, i, batch.item_bytes, value(Scalar{}, i));
    }
  }
}

inline Batch whole_batch(const Fill& fill, unsigned integers) {
  Batch batch{{}, nullptr, fill.out, 0,    fill.count, fill.columns, fill.item_bytes,
              0,  {},      {},       false};
  __builtin_memcpy(batch.scalars, fill.scalars, sizeof fill.scalars);
  if (fill.arrays) batch.arrays = *fill.arrays;
  batch.plain = batch.arrays.axes == 1;
  for (const Operands::Operand& x : batch.arrays.operand) {
    batch.plain &= !x.data || (x.bytes == 8 && (x.kind != 'f') == (integers & 1));
    integers >>= 1;
  }
  return batch;
}

template <class D>
void launch_transform(Batch batch, hipStream_t stream) {
  const uint64_t values = batch.count * (D::form == Form::row ? 1 : 2);
  batch.tile = values < 1 << 20 ? kTransformThreads : kMaxTile;  // small fills need more blocks
  launch(transform_kernel<D>, divide_up(batch.count, batch.tile), kTransformThreads, stream,
         TransformArguments<D>{batch, D::prepare(as_parameters<D>(batch.scalars))});
}

}  // namespace rocrand_np::gpu
