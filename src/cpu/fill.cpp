#include "fill.h"

#include "convert.h"

namespace rocrand_np::cpu {
namespace {

// A window's words, from number `first`. The stream must stand at the window's start.
class WindowReader {
 public:
  WindowReader(WordStream& stream, const Window& window, uint64_t first)
      : stream_(stream), window_(window), index_(first) {}

  size_t read_some(uint32_t* out, size_t most) {
    size_t made = 0;
    // Short runs are gathered, but never to more than a transform may cover.
    for (most = std::min<size_t>(most, kTileWords); made < most;) {
      if (left_ == 0) {
        const uint64_t place = window_.place(index_);
        stream_.skip(place - place_);
        left_ = window_.run - index_ % window_.run;
        place_ = place + left_, index_ += left_;
      }
      const size_t count = stream_.read_some(out + made, std::min<uint64_t>(most - made, left_));
      made += count, left_ -= count;
    }
    return made;
  }

 private:
  WordStream& stream_;
  const Window& window_;
  uint64_t index_, place_ = 0;  // of the end of this run, in the window and in the stream
  uint64_t left_ = 0;
};

}  // namespace

int check_parameters(const Fill& fill, Poll poll) {
  const DistributionInfo& info = *distribution_info(fill.distribution);
  Rules rules{fill.largest, fill.is_signed};
  if (!fill.arrays) return info.check_scalars(rules, fill.scalars), rules.broken;
  ParameterBuffer parameters(fill, info.parameters, fill.count);
  int broken = Rules::none;
  in_steps(poll, fill.count, 1 << 21, [&](uint64_t first, uint64_t end) {
    for (size_t count; first < end; first += count) {
      count = std::min<uint64_t>(parameters.capacity(), end - first);
      parameters.gather(first, count);
      broken = std::min(broken, info.check(rules, parameters.columns, count));
    }
  });
  return broken;
}

Rules describe_rule(const Fill& fill, int number) {
  Rules rules{fill.largest, fill.is_signed, number};
  distribution_info(fill.distribution)->check_scalars(rules, fill.scalars);
  return rules;
}

void fill(WordStream& stream, const Fill& fill, uint64_t first, uint64_t count, uint64_t threads) {
  const uint64_t words = distribution_info(fill.distribution)->words;
  const uint64_t jump_words = stream.engine()->jump_words;
  threads =
      std::min(threads, count * words * fill.columns / std::max(kWordsPerThread, 2 * jump_words));
  if (threads < 2 && !fill.window) return fill_range(stream, fill, first, count);

  threads = std::max<uint64_t>(threads, 1);

  // Several chunks for each thread even out slow cores, where jumps are cheap. Large ones keep two
  // threads from faulting on the same huge page.
  const uint64_t share =
      jump_words ? (count - 1) / threads + 1 : std::min<uint64_t>(count / (4 * threads), 1 << 20);
  const uint64_t chunk = share / kTileWords * kTileWords + kTileWords;
  uint32_t start[kMaxStateWords], end[kMaxStateWords];
  stream.get_state(start);
  in_chunks(threads, count, chunk, [&](uint64_t at, uint64_t length) {
    WordStream own(stream.engine());
    own.set_state(start);
    if (fill.window) {
      WindowReader reader(own, *fill.window, (first + at) * words);
      return fill_range(reader, fill, first + at, length);
    }
    own.skip(at * words);
    fill_range(own, fill, first + at, length);
    if (at + length == count) own.get_state(end);
  });
  if (!fill.window) stream.set_state(end);
}

}  // namespace rocrand_np::cpu
