// Sobol points as words, in the order of an output.
#pragma once

#include <algorithm>
#include <vector>

#include "../common/points.h"
#include "kernels.h"

namespace rocrand_np::cpu {

// Each reader holds a sheet of 2^k points, which an xor takes to the next. They give at most a
// tile.

// In C order.
template <class Word>
class RowReader {
 public:
  RowReader(const Kernels& kernels, const Points& points, uint64_t first, uint64_t count)
      : points_(points), kernels_(kernels) {
    const uint32_t d = points.dimensions;
    while (d << k_ < 256 && d << k_ < count / 64) ++k_;  // wide enough for vectors
    const uint64_t index = points.first + first / d;
    index_ = index >> k_ << k_;
    at_ = (index - index_) * d + first % d;
    sheet_.resize(d << k_);
    for (uint32_t i = 0; i < sheet_.size(); ++i)
      sheet_[i] = points.entry<Word>(index_ + i / d, i % d);
    rows_[64].resize(sheet_.size());  // zeros, as this sheet is ready
    flips_ = rows_[64].data();
  }

  size_t read_some(uint32_t* out, size_t most) {
    constexpr size_t words = sizeof(Word) / 4;
    const size_t wanted = std::min<size_t>(most, kTileWords) / words;
    for (size_t made = 0, count; made < wanted; made += count, at_ += count) {
      if (at_ == sheet_.size()) next_sheet();
      count = std::min(wanted - made, sheet_.size() - at_);
      kernels_.flip(&sheet_[at_], flips_ + at_, out + made * words, count * words);
    }
    return wanted * words;
  }

 private:
  void next_sheet() {
    index_ += uint64_t{1} << k_, at_ = 0;
    const uint32_t row = sobol_row(index_, k_), d = points_.dimensions;
    flips_ = points_.column<Word>(0).rows + row * d;
    if (k_ == 0) return;
    std::vector<Word>& repeated = rows_[row];
    for (uint32_t i = repeated.size(); i < sheet_.size(); ++i) {
      const SobolColumn<Word> column = points_.column<Word>(i % d);
      repeated.push_back(column[row] ^ column[k_ - 1]);
    }
    flips_ = repeated.data();
  }

  const Points& points_;
  const Kernels& kernels_;
  int k_ = 0;
  uint64_t index_;  // of the sheet's first point
  size_t at_;
  const Word* flips_;  // that the sheet still needs from at_ on
  std::vector<Word> sheet_, rows_[65];
};

// In Fortran order. The sheet is the first points of one dimension, and `base` moves it.
template <class Word>
class ColumnReader {
 public:
  ColumnReader(const Kernels& kernels, const Points& points, uint64_t first, uint64_t)
      : points_(points), kernels_(kernels) {
    while (k_ < kMostBits && uint64_t{8} << k_ < points.count) ++k_;
    start(first / points.count, first % points.count);
  }

  size_t read_some(uint32_t* out, size_t most) {
    constexpr size_t words = sizeof(Word) / 4;
    const size_t wanted = std::min<size_t>(most, kTileWords) / words, size = size_t{1} << k_;
    for (size_t made = 0, count; made < wanted; made += count) {
      if (left_ == 0) start(dimension_ + 1, 0);
      const size_t at = index_ & (size - 1);
      count = std::min<uint64_t>({wanted - made, size - at, left_});
      kernels_.spread(sheet_ + at, words == 2 ? base_ : uint64_from_words(base_, base_),
                      out + made * words, count * words);
      index_ += count, left_ -= count;
      const SobolColumn<Word> column = points_.column<Word>(dimension_);
      if (at + count == size) base_ ^= column[sobol_row(index_, k_)] ^ column[k_ - 1];
    }
    return wanted * words;
  }

 private:
  static constexpr int kMostBits = 9;

  void start(uint32_t dimension, uint64_t row) {
    dimension_ = dimension, index_ = points_.first + row, left_ = points_.count - row;
    base_ = points_.entry<Word>(index_ >> k_ << k_, dimension);
    const SobolColumn<Word> column = points_.column<Word>(dimension);
    for (int k = 0; k < k_; ++k) {
      const Word flip = column[k] ^ (k ? column[k - 1] : 0);
      for (int i = 0; i < 1 << k; ++i) sheet_[(1 << k) + i] = sheet_[i] ^ flip;
    }
  }

  const Points& points_;
  const Kernels& kernels_;
  int k_ = 1;
  uint32_t dimension_;
  uint64_t index_, left_;
  Word base_;
  alignas(64) Word sheet_[1 << kMostBits] = {};
};

}  // namespace rocrand_np::cpu
