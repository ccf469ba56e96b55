#include "fill.h"

#include "convert.h"

namespace rocrand_np::cpu {

int check_parameters(const Fill& fill) {
  const DistributionInfo& info = *distribution_info(fill.distribution);
  Rules rules{fill.largest, fill.is_signed};
  if (!fill.arrays) return info.check_scalars(rules, fill.scalars), rules.broken;
  ParameterBuffer parameters(fill, info.parameters, fill.count);
  int broken = Rules::none;
  for (uint64_t first = 0; first < fill.count; first += parameters.capacity()) {
    const size_t count = std::min<uint64_t>(parameters.capacity(), fill.count - first);
    parameters.gather(first, count);
    broken = std::min(broken, info.check(rules, parameters.columns, count));
  }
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
  if (threads < 2) return fill_range(stream, fill, first, count);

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
    own.skip(at * words);
    fill_range(own, fill, first + at, length);
    if (at + length == count) own.get_state(end);
  });
  stream.set_state(end);
}

}  // namespace rocrand_np::cpu
