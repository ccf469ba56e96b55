// rocRAND's orders for MTGP32 and MT19937.
#pragma once

#include "../twister_block.h"
#include "store.h"

namespace rocrand_np::gpu {

template <class E>
struct OrderArguments {
  roc::Call call;
  roc::TwisterState<E>* states;
  uint32_t cursor;
};

// A block for each engine.
template <class G>
__global__ void __launch_bounds__(kTwisterThreads) tiles_kernel(OrderArguments<MTGP32> args) {
  using roc::Tiles;
  static_assert(Tiles::size == kTwisterThreads);
  constexpr uint32_t tile_words = Tiles::size * G::inputs, per_chunk = kChunk / tile_words;
  __shared__ TwisterBlock<MTGP32> block;
  const roc::Call& call = args.call;
  const roc::Extent extent = roc::extent_of(call, G::words);
  const Tiles tiles(extent);
  const uint32_t engine = blockIdx.x, own = tiles.of(engine), total = own + extent.has_tail();
  const bool has_tail = engine == tiles.tail_engine() && threadIdx.x == Tiles::tail_group;
  const bool is_plain =
      is_aligned<G::words>(call) && (G::kind != roc::kPoisson || call.parameters.table.size);
  block.start(args.states[engine].terms, args.states[engine].recurrence);

  const auto make = [&](uint32_t at) {
    uint32_t outputs[G::inputs];
    RR_UNROLL
    for (int i = 0; i < G::inputs; ++i) outputs[i] = block.word(at + i * Tiles::size + threadIdx.x);
    return bit_cast<Array<uint32_t, G::words>>(roc::make_group<G>(outputs, call.parameters));
  };

  for (uint32_t done = 0; done < total; done += per_chunk) {
    const uint32_t count = smaller(total - done, per_chunk);
    constexpr uint32_t size = 4 * G::words, round = Tiles::first_group(0, 1);
    const uint64_t first = Tiles::first_group(engine, done) + threadIdx.x;
    count == per_chunk ? block.make_chunk() : block.extend(count * tile_words);
    if (is_plain && done + per_chunk < own) {
      constexpr uint32_t unrolled = G::kind < roc::kNormalHalf ? per_chunk : 4;  // long code
      char* out = call.out + first * size;
      RR_NO_UNROLL
      for (uint32_t turn = 0; turn < per_chunk; turn += unrolled, out += unrolled * round * size) {
        Array<uint32_t, G::words> groups[unrolled];
        RR_UNROLL
        for (uint32_t k = 0; k < unrolled; ++k) groups[k] = make((turn + k) * tile_words);
        RR_UNROLL
        for (uint32_t k = 0; k < unrolled; ++k) store_words(out + k * round * size, groups[k]);
      }
    } else {
      RR_NO_UNROLL
      for (uint32_t k = 0; k < count; ++k) {
        const uint64_t group = first + k * round;
        if (group < extent.whole || (has_tail && done + k == own))
          put_words(call, smaller(group, extent.whole) * size, make(k * tile_words));
      }
    }
    if (done + count == total) return block.save(args.states[engine].terms, count * tile_words);
    block.pass(kChunk);
  }
}

struct DoublingArguments {
  MT19937::Terms jump;
  roc::TwisterState<MT19937>* states;
};

__global__ void __launch_bounds__(kTwisterThreads)
    double_generators(RR_IN_PLACE const DoublingArguments args) {
  __shared__ TwisterBlock<MT19937> block;
  block.start(args.states[blockIdx.x].terms, args.states[blockIdx.x].recurrence);
  block.jump(in_place(args).jump);
  block.save(args.states[gridDim.x + blockIdx.x].terms, 0);
}

// Replaces a generator's terms with the next 624, as a team. There is room for one more.
__device__ inline void twist(uint32_t* x) {
  constexpr int size = MT19937::size, middle = MT19937::Recurrence::middle;
  const int member = threadIdx.x % kTeam;
  RR_UNROLL
  for (int first = 0; first < size; first += MT19937::width) {
    constexpr int each = MT19937::width / kTeam;
    uint32_t terms[each];
    RR_UNROLL
    for (int k = 0; k < each; ++k) {
      const int i = first + k * kTeam + member;
      if (i < size)
        terms[k] =
            MT19937::Recurrence{}.term<Scalar>(x + i, i + middle < size ? middle : middle - size);
    }
    team_barrier();
    RR_UNROLL
    for (int k = 0; k < each; ++k) {
      if (first + k * kTeam + member < size) x[first + k * kTeam + member] = terms[k];
    }
    if (first + member == 0) x[size] = terms[0];
    team_barrier();
  }
}

// A group of a batch. term(i) is that of its input i.
template <class G, class Term>
__device__ Array<uint32_t, G::words> make_batch_group(const roc::Call& call, Term term) {
  uint32_t outputs[G::inputs];
  RR_UNROLL
  for (int i = 0; i < G::inputs; ++i) outputs[i] = MT19937::Recurrence{}.word<Scalar>(term(i));
  return bit_cast<Array<uint32_t, G::words>>(roc::make_group<G>(outputs, call.parameters));
}

template <class G, class Term>
__device__ void put_batch_group(const roc::Call& call, uint64_t group, uint64_t whole, Term term) {
  const auto values = make_batch_group<G>(call, term);
  if (group < whole) {
    put_words(call, group * sizeof values, values);
  } else {
    uint32_t flip = sizeof values - call.item_bytes;
    keep_in_branch(flip);  // or each byte's place would take a scalar register throughout
    roc::put_bytes(call, group * sizeof values, values, flip);
  }
}

// A short call inside a batch reads only its own terms, with a thread for each group.
template <class G>
__global__ void __launch_bounds__(kTwisterThreads) rows_kernel(OrderArguments<MT19937> args) {
  using roc::Batches;
  const roc::Extent extent = roc::extent_of(args.call, G::words);
  const uint32_t group = blockIdx.x * kTwisterThreads + threadIdx.x;
  if (group >= extent.groups) return;
  const uint32_t row = (args.cursor + group) / Batches::columns,
                 column = (args.cursor + group) % Batches::columns;
  put_batch_group<G>(args.call, group, extent.whole, [&](int i) {
    return &args.states[column / 8].terms[Batches::output(column % 8, row * G::inputs + i)];
  });
}

// A team for each generator. They store together, so that rows are long.
template <class G>
__global__ void __launch_bounds__(kTwisterThreads) batches_kernel(OrderArguments<MT19937> args) {
  using roc::Batches;
  constexpr uint32_t teams = kTwisterThreads / kTeam, columns = 8 * teams;
  constexpr uint32_t rows = Batches::rows(G::inputs), batch = rows * Batches::columns;
  __shared__ uint32_t x[teams][MT19937::size + 8];  // the padding spreads columns over banks
  __shared__ uint16_t places[Batches::slots][8];
  const roc::Call& call = args.call;
  const roc::Extent extent = roc::extent_of(call, G::words);
  const uint32_t team = threadIdx.x / kTeam, column = threadIdx.x % columns;
  MT19937::Terms& terms = args.states[blockIdx.x * teams + team].terms;
  for (uint32_t i = threadIdx.x % kTeam; i < MT19937::size; i += kTeam) x[team][i] = terms[i];
  for (uint32_t i = threadIdx.x; i < 8 * Batches::slots; i += kTwisterThreads)
    places[i / 8][i % 8] = Batches::output(i % 8, i / 8);
  team_barrier();

  // Numbers before the call's first group wrap round, to above its last.
  bool twisted = false;
  for (int64_t start = -int64_t{args.cursor}; start < static_cast<int64_t>(extent.groups);
       start += batch) {
    if (start >= 0) twist(x[team]), twisted = true;
    __syncthreads();
    uint32_t row = threadIdx.x / columns;
    uint64_t group = start + row * Batches::columns + blockIdx.x * columns + column;
    const auto term = [&](int i) {
      return &x[column / 8][places[row * G::inputs + i][column % 8]];
    };
    constexpr uint32_t together = kTwisterThreads / columns, step = together * Batches::columns;
    if (start >= 0 && start + batch <= static_cast<int64_t>(extent.whole) &&
        is_aligned<G::words>(call)) {
      // Rows with nothing to decide.
      constexpr uint32_t unrolled = G::kind < roc::kNormalHalf ? rows / together : 1;
      RR_NO_UNROLL
      for (uint32_t turn = 0; turn < rows / together; turn += unrolled, group += unrolled * step) {
        char* const out = call.out + group * 4 * G::words;
        RR_UNROLL
        for (uint32_t k = 0; k < unrolled; ++k, row += together)
          store_words(out + k * step * 4 * G::words, make_batch_group<G>(call, term));
      }
    }
    RR_NO_UNROLL
    for (; row < rows; row += together, group += step) {
      if (group < extent.groups) put_batch_group<G>(call, group, extent.whole, term);
    }
    __syncthreads();
  }
  for (uint32_t i = threadIdx.x % kTeam; twisted && i < MT19937::size; i += kTeam)
    terms[i] = x[team][i];
}

template <class E>
void start_twisters(const roc::Place& place, hipStream_t stream) {
  auto* const states = reinterpret_cast<roc::TwisterState<E>*>(place.states);
  std::vector<roc::TwisterState<E>> seeded(same_type<E, MTGP32> ? roc::Tiles::engines : 1);
  if constexpr (same_type<E, MTGP32>) roc::seed_engines(place.seed, seeded.data());
  if constexpr (same_type<E, MT19937>) seeded[0].terms = E::seed_rocrand(place.seed).x;
  check(hipMemcpyAsync(states, seeded.data(), seeded.size() * sizeof *states, hipMemcpyHostToDevice,
                       stream));
  if constexpr (same_type<E, MT19937>) {
    for (int k = 0; 1u << k < roc::Batches::generators; ++k) {
      launch(double_generators, 1 << k, kTwisterThreads, stream,
             DoublingArguments{load<MT19937::Terms>(roc::Batches::doubling(k).data()), states});
    }
  }
}

template <class E, class G>
void launch_twisters(const roc::Place& place, const roc::Call& call, hipStream_t stream) {
  OrderArguments<E> args{call, reinterpret_cast<roc::TwisterState<E>*>(place.states), 0};
  const roc::Extent extent = roc::extent_of(call, G::words);
  if constexpr (same_type<E, MTGP32>) {
    const uint64_t busy = extent.has_tail() ? ~uint64_t{0} : roc::Tiles(extent).count;
    launch(tiles_kernel<G>, smaller<uint64_t>(busy, roc::Tiles::engines), kTwisterThreads, stream,
           args);
  } else {
    args.cursor = roc::Batches::first_group(place, G::inputs);
    const uint64_t batch = roc::Batches::rows(G::inputs) * roc::Batches::columns;
    if (args.cursor && args.cursor + extent.groups <= batch && extent.groups <= batch / 8) {
      return launch(rows_kernel<G>, divide_up(extent.groups, kTwisterThreads), kTwisterThreads,
                    stream, args);
    }
    launch(batches_kernel<G>, roc::Batches::generators * kTeam / kTwisterThreads, kTwisterThreads,
           stream, args);
  }
}

}  // namespace rocrand_np::gpu
