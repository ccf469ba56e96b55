#include "points.h"

#include "convert.h"
#include "point_readers.h"
#include "threads.h"

namespace rocrand_np::cpu {
namespace {

template <class Reader>
void fill_from(const Points& points, const Fill& fill, uint64_t first, uint64_t count) {
  Reader reader(kernels(), points, first, count);
  fill_range(reader, fill, first, count);
}

}  // namespace

void fill_points(const Points& points, const Fill& fill, uint64_t first, uint64_t count,
                 uint64_t threads) {
  const uint64_t words = distribution_info(fill.distribution)->words;
  threads = std::max<uint64_t>(1, std::min(threads, count * words / kWordsPerThread));
  const uint64_t chunk =
      count / (threads == 1 ? 1 : 4 * threads) / kTileWords * kTileWords + kTileWords;
  const auto by_rows = words == 1 ? fill_from<RowReader<uint32_t>> : fill_from<RowReader<uint64_t>>;
  const auto by_columns =
      words == 1 ? fill_from<ColumnReader<uint32_t>> : fill_from<ColumnReader<uint64_t>>;
  const auto fill_part = points.period() == 1 ? by_columns : by_rows;
  in_chunks(threads, count, chunk,
            [&](uint64_t at, uint64_t length) { fill_part(points, fill, first + at, length); });
}

}  // namespace rocrand_np::cpu
