#include "fill.h"

#include "../point_readers.h"
#include "../threads.h"
#include "kernels.h"

namespace rocrand_np::roc {
namespace {

using cpu::in_chunks;
using cpu::kTileWords;

const CpuKernels& kernels_for([[maybe_unused]] const Cpu& cpu) {
#if defined(__x86_64__)
  if (cpu.kernels->vector_bytes == 64) return kernels_avx512;
  if (cpu.kernels->vector_bytes == 32) return kernels_avx2;
#endif
  return kernels_baseline;
}

// What every order needs to know of a call.
struct Job {
  const Call& call;
  const CpuKernels& kernels;
  GroupKernel* make;
  uint32_t inputs, words;
  Extent extent;
  uint64_t threads;

  // For runs of groups that lie too far apart for the processor to see them coming.
  void foresee(uint64_t first, uint64_t count) const {
    const uint64_t end = std::min(first + count, extent.whole) * 4 * words;
    for (uint64_t at = first * 4 * words; at < end; at += 64)
      __builtin_prefetch(call.out + at, 1, 2);
  }

  // Writes groups from number `first`, as far as the call goes.
  void put(const uint32_t* outputs, uint64_t first, uint64_t count, uint32_t each,
           bool reversed = false) const {
    const uint64_t whole = std::min(count, extent.whole - first);
    make(outputs, whole, call.parameters, call.out + first * 4 * words);
    if (whole == count || !extent.has_tail()) return;
    Array<uint32_t, 4> tail{};
    make(outputs + whole * each, 1, call.parameters, reinterpret_cast<char*>(tail.at));
    put_bytes(call, extent.whole * 4 * words, tail, reversed ? 4 * words - call.item_bytes : 0);
  }
};

template <class E>
void fill_from_counter(const Job& job, const Place& place, cpu::TileKernel* tile) {
  // A tile starts with a block, so it may start before the words wanted.
  const uint32_t each = job.inputs * E::native_words, per_tile = kTileWords / each - 16;
  in_chunks(job.threads, job.extent.groups, 64 * per_tile, [&](uint64_t first, uint64_t count) {
    alignas(64) uint32_t words[kTileWords];
    for (const uint64_t end = first + count; first < end; first += per_tile) {
      auto state = load<typename E::State>(place.start);
      skip<E>(state, 0, first * job.inputs);
      const uint32_t lead = std::exchange(state.index, 0);
      const uint32_t wanted = std::min<uint64_t>(per_tile, end - first);
      if (wanted * each > 64) {
        tile(&state, nullptr, words, words);
      } else {  // sooner than a whole tile
        for (uint32_t i = 0; i < lead + wanted * each; i += E::block_words)
          store(words + i, E::block(Scalar{}, state, E::add(state.counter, i / E::block_words)));
      }
      job.put(words + lead, first, wanted, each);
    }
  });
}

// Some lanes stay in cache for all their rounds.
void fill_from_lanes(const Job& job, const Place& place) {
  constexpr uint32_t kMost = 1024;
  const uint64_t groups = job.extent.groups, lanes = std::min<uint64_t>(groups, kLaneCount);
  in_chunks(job.threads, lanes, kMost, [&](uint64_t first, uint64_t count) {
    alignas(64) uint32_t outputs[4 * kMost];
    while (count) {
      const uint32_t lane = (place.cursor + first) % kLaneCount;
      const uint64_t width = std::min<uint64_t>(count, kLaneCount - lane);
      for (uint64_t group = first; group < groups; group += kLaneCount) {
        const uint64_t wanted = std::min(width, groups - group);
        job.kernels.engines[place.engine].step_lanes(place.states + lane, wanted, job.inputs,
                                                     outputs);
        job.put(outputs, group, wanted, job.inputs);
      }
      first += width, count -= width;
    }
  });
}

// A tail makes every engine drop a tile. They owe it until their outputs are next wanted.
struct TileEngines {
  TwisterState<MTGP32> states[Tiles::engines];
  uint64_t owed[Tiles::engines];  // in tiles of one input
};

// Settles what the engines of a call owe, or as much as takes some tens of milliseconds. Returns
// whether that was all.
bool catch_up(const Job& job, TileEngines& engines) {
  constexpr uint64_t kJumpCost = 1 << 16;  // in tiles
  const uint64_t used = Tiles(job.extent).count + job.extent.has_tail();
  for (uint64_t e = 0, cost = 0; e < std::min<uint64_t>(used, Tiles::engines); ++e) {
    if (cost >= 2 * kJumpCost) return false;
    uint64_t owed = std::exchange(engines.owed[e], 0);
    cost += std::min(owed, kJumpCost);
    if (owed > kJumpCost) {
      MTGP32::State state{engines.states[e].terms, static_cast<uint32_t>(e)};
      const auto words = bit_cast<Array<uint32_t, 2>>(std::exchange(owed, 0) * Tiles::size);
      TwisterJumps<MTGP32>::advance(state, words.at, words.size);
      engines.states[e].terms = state.x;
    }
    for (uint64_t some; owed; owed -= some)
      job.kernels.tile(engines.states[e], some = std::min<uint64_t>(owed, 4), nullptr);
  }
  return true;
}

void fill_from_tiles(const Job& job, TileEngines& engines) {
  const Tiles tiles(job.extent);
  const uint32_t busy = std::min<uint64_t>(tiles.count, Tiles::engines);
  in_chunks(job.threads, busy, 16, [&](uint32_t first, uint32_t count) {
    alignas(64) uint32_t outputs[4 * Tiles::size];
    for (uint64_t tile = 0; tile < tiles.of(first); ++tile) {
      for (uint32_t e = first; e < first + count && tile < tiles.of(e); ++e) {
        job.foresee(Tiles::first_group(e, tile + 1), Tiles::size);
        job.kernels.tile(engines.states[e], job.inputs, outputs);
        const uint64_t group = Tiles::first_group(e, tile);
        job.put(outputs, group, std::min<uint64_t>(Tiles::size, job.extent.whole - group),
                job.inputs);
      }
    }
  });
  if (!job.extent.has_tail()) return;
  alignas(64) uint32_t outputs[4 * Tiles::size];
  job.kernels.tile(engines.states[tiles.tail_engine()], job.inputs, outputs);
  job.put(outputs + Tiles::tail_group * job.inputs, job.extent.whole, 1, job.inputs);
  for (uint64_t& owed : engines.owed) owed += job.inputs;
  engines.owed[tiles.tail_engine()] = 0;
}

void fill_from_batches(const Job& job, Band* bands, int64_t cursor) {
  constexpr int64_t kColumns = 8 * kBand, kRow = Batches::columns;
  const int64_t rows = Batches::rows(job.inputs), groups = job.extent.groups;
  const auto from_band = [&](int64_t band) {
    alignas(64) uint32_t outputs[4 * kColumns];
    for (int64_t start = -cursor; start < groups; start += rows * kRow) {
      if (start >= 0) job.kernels.twist(bands[band]);
      for (int64_t row = std::max<int64_t>(-start, 0) / kRow; row < rows; ++row) {
        const int64_t group = start + row * kRow + band * kColumns;
        const int64_t skipped = std::max<int64_t>(-group, 0);
        if (group >= groups) break;
        if (skipped >= kColumns) continue;
        job.foresee(group + 2 * kRow, kColumns);
        job.kernels.band_row(bands[band], row, job.inputs, outputs);
        job.put(outputs + skipped * job.inputs, group + skipped,
                std::min(kColumns, groups - group) - skipped, job.inputs, true);
      }
    }
  };
  // A call inside one row that twists nothing needs only its own columns.
  const bool is_short = cursor && cursor % kRow + groups <= kRow;
  const int64_t first = is_short ? cursor % kRow / kColumns : 0;
  const int64_t end = ((is_short ? cursor % kRow + groups : kRow) + kColumns - 1) / kColumns;
  in_chunks(job.threads, end - first, 8, [&](int64_t at, uint64_t count) {
    while (count--) from_band(first + at++);
  });
}

void form_bands(TwisterState<MT19937>* states) {
  std::vector<TwisterState<MT19937>> own(kBand);
  for (uint32_t first = 0; first < Batches::generators; first += kBand) {
    std::copy_n(states + first, kBand, own.begin());
    Band& band =
        reinterpret_cast<Band*>(states)[first / kBand];  // which ends before the next states
    for (int i = 0; i < MT19937::size; ++i) {
      for (int g = 0; g < kBand; ++g) band[i][g] = own[g].terms[i];
    }
  }
}

// Makes the generators from number `done`, as far as one doubling goes.
uint32_t start_generators(const Cpu& cpu, const Place& place, uint32_t done) {
  auto* const states = reinterpret_cast<TwisterState<MT19937>*>(place.states);
  if (done == 0) return states[0].terms = MT19937::seed_rocrand(place.seed).x, 1;
  const int k = 31 - __builtin_clz(done);
  const uint32_t count = std::min<uint32_t>(done, 512);
  in_chunks(std::min<uint64_t>(cpu.threads, count / 8), count, 1, [&](uint64_t i, uint64_t) {
    MT19937::Terms& terms = states[done + i].terms = states[done + i - (1 << k)].terms;
    TwisterJumps<MT19937>::jump({}, terms, Batches::doubling(k),
                                cpu.kernels->add_rows[index_in<MT19937>(Engines{})]);
  });
  if (done + count < Batches::generators) return done + count;
  return form_bands(states), 0;
}

template <class Word>
void fill_from_points(const Cpu& cpu, const Points& points, const Call& call, uint64_t first,
                      uint64_t count) {
  constexpr size_t each = sizeof(Word) / 4;
  GroupKernel* const make = kernels_for(cpu).points[call.kind];
  cpu::ColumnReader<Word> reader(*cpu.kernels, points, first, count);
  alignas(64) uint32_t words[kTileWords];
  alignas(64) char wide[sizeof words];
  for (size_t made; count; first += made, count -= made) {
    made = reader.read_some(words, count * each) / each;
    char* const out = call.out + first * call.item_bytes;
    make(words, made, call.parameters, call.item_bytes == sizeof(Word) ? out : wide);
    if (call.item_bytes != sizeof(Word))
      cpu.kernels->narrow(wide, 'u', sizeof(Word), out, call.item_bytes, made);
  }
}

}  // namespace

size_t bytes_of_states(int engine) {
  size_t bytes = 0;
  visit(HostEngines{}, engine, [&](auto e) { bytes = state_bytes<typename decltype(e)::type>(); });
  return engine == int{index_in<MTGP32>(HostEngines{})} ? sizeof(TileEngines) : bytes;
}

uint32_t start(const Cpu& cpu, const Place& place, uint32_t done) {
  uint32_t next = 0;
  visit(HostEngines{}, place.engine, [&](auto e) {
    using E = typename decltype(e)::type;
    if constexpr (same_type<E, MT19937>) {
      next = start_generators(cpu, place, done);
    } else if constexpr (same_type<E, MTGP32>) {
      TileEngines& engines = *reinterpret_cast<TileEngines*>(place.states);
      seed_engines(place.seed, engines.states);
      std::fill_n(engines.owed, Tiles::engines, 0);
    } else if constexpr (E::family == Family::linear) {
      const auto start_lanes = kernels_for(cpu).engines[place.engine].start_lanes;
      start_lanes(place, 0, place.offset % kLaneCount);
      start_lanes(place, place.offset % kLaneCount, kLaneCount);
    }
  });
  return next;
}

bool fill(const Cpu& cpu, Place& place, const Call& call) {
  bool ready = true;
  visit_group(place, call, [&](auto e, auto g) {
    using E = typename decltype(e)::type;
    using G = typename decltype(g)::type;
    const CpuKernels& kernels = kernels_for(cpu);
    const Job job{call,
                  kernels,
                  kernels.engines[place.engine].groups[call.kind],
                  G::inputs,
                  G::words,
                  extent_of(call, G::words),
                  std::min(cpu.threads, call.bytes / 4 / cpu::kWordsPerThread)};
    auto* const states = reinterpret_cast<void*>(place.states);
    if constexpr (E::family == Family::counter) {
      fill_from_counter<E>(job, place, cpu.kernels->tile[index_in<E>(Engines{})]);
    } else if constexpr (E::family == Family::linear) {
      fill_from_lanes(job, place);
    } else if constexpr (same_type<E, MTGP32>) {
      TileEngines& engines = *static_cast<TileEngines*>(states);
      if ((ready = catch_up(job, engines))) fill_from_tiles(job, engines);
    } else {
      fill_from_batches(job, static_cast<Band*>(states), Batches::first_group(place, G::inputs));
    }
    pass<E>(place, job.extent.groups, G::inputs);
  });
  return ready;
}

void fill_points(const Cpu& cpu, const Points& points, const Call& call, uint64_t first,
                 uint64_t count) {
  const uint64_t threads = std::min(cpu.threads, count / cpu::kWordsPerThread);
  visit(PointKinds{}, call.kind, [&](auto k) {
    using Word = typename PointGroup<decltype(k)::type::kind>::Output;
    in_chunks(threads, count, 64 * kTileWords, [&](uint64_t at, uint64_t length) {
      fill_from_points<Word>(cpu, points, call, first + at, length);
    });
  });
}

}  // namespace rocrand_np::roc
