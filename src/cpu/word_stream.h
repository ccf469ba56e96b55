// A position in an engine's stream, which makes its words a tile at a time.
#pragma once

#include "engine_info.h"
#include "kernels.h"

namespace rocrand_np::cpu {

// Words made ahead wait in a buffer. They never show: the state is that of the next word to be
// taken. Words may also be owed, which are skipped only once the place is needed.
class WordStream {
 public:
  explicit WordStream(const EngineInfo* engine) : engine_(engine) {}
  WordStream(const WordStream&) = delete;

  const EngineInfo* engine() const { return engine_; }
  void get_state(uint32_t* state);
  void set_state(const uint32_t* state);
  void advance(const uint32_t* distance, size_t limbs);
  void skip(uint64_t words);
  void skip_later(uint64_t words);
  uint64_t owed() const { return owed_; }

  // Writes from 1 to `most` words, a tile at most, and returns how many.
  size_t read_some(uint32_t* out, size_t most);

  // NumPy's bitgen_t functions. `self` is a WordStream.
  static uint32_t next_uint32(void* self);
  static uint64_t next_uint64(void* self);
  static double next_double(void* self);
  static uint64_t next_raw(void* self);

 private:
  void settle();
  void make_tile(uint32_t* out, const uint32_t* next);
  void refill();
  uint32_t next();
  template <auto Join>
  auto join_across_tiles();
  template <auto Join>
  auto join_next();

  uint32_t next_ = kTileWords;  // in the buffer
  uint64_t owed_ = 0;           // past after_, with the buffer empty
  const EngineInfo* engine_;
  uint32_t before_[kMaxStateWords] = {};  // the states at the buffer's two ends
  uint32_t after_[kMaxStateWords] = {};
  alignas(64) uint32_t buffer_[kTileWords];
};

}  // namespace rocrand_np::cpu
