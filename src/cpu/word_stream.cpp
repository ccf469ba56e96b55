#include "word_stream.h"

#include <cstring>

#include "instruction_sets.h"

namespace rocrand_np::cpu {

void WordStream::settle() {
  if (owed_ == 0) return;
  const uint32_t distance[] = {static_cast<uint32_t>(owed_), static_cast<uint32_t>(owed_ >> 32)};
  engine_->advance(after_, distance, 2);
  owed_ = 0;
}

void WordStream::get_state(uint32_t* state) {
  settle();
  const bool empty = next_ == kTileWords;
  std::copy_n(empty ? after_ : before_, engine_->state_words, state);
  if (!empty) engine_->advance(state, &next_, 1);
}

void WordStream::set_state(const uint32_t* state) {
  std::copy_n(state, engine_->state_words, after_);
  next_ = kTileWords, owed_ = 0;
}

void WordStream::advance(const uint32_t* distance, size_t limbs) {
  uint32_t state[kMaxStateWords];
  get_state(state);
  engine_->advance(state, distance, limbs);
  set_state(state);
}

void WordStream::skip(uint64_t words) {
  if (words <= engine_->jump_words) {
    for (; words > kTileWords - next_; refill()) words -= kTileWords - next_;
  }
  if (words <= kTileWords - next_) {
    next_ += words;
    return;
  }
  skip_later(words);
  settle();
}

void WordStream::skip_later(uint64_t words) {
  const uint32_t made = std::min<uint64_t>(words, kTileWords - next_);
  next_ += made, owed_ += words - made;
}

void WordStream::make_tile(uint32_t* out, const uint32_t* next) {
  settle();
  next_ = engine_->rewind(after_);
  std::copy_n(after_, engine_->state_words, before_);
  kernels().tile[engine_->index](after_, engine_->lane_jumps(), out, next);
}

__attribute__((noinline)) void WordStream::refill() { make_tile(buffer_, buffer_); }

size_t WordStream::read_some(uint32_t* out, size_t most) {
  if (next_ == kTileWords && most >= kTileWords) {
    make_tile(out, out + std::min<size_t>(most - kTileWords, kTileWords));
    const size_t count = kTileWords - next_;
    if (next_) std::memmove(out, out + next_, count * sizeof *out);
    next_ = kTileWords;
    return count;
  }
  if (next_ == kTileWords) refill();
  const size_t count = std::min<size_t>(most, kTileWords - next_);
  std::memcpy(out, buffer_ + next_, count * sizeof *out);
  next_ += count;
  return count;
}

inline uint32_t WordStream::next() {
  if (__builtin_expect(next_ >= kTileWords, 0)) refill();
  return buffer_[next_++];
}

template <auto Join>
__attribute__((noinline)) auto WordStream::join_across_tiles() {
  const uint32_t first = next();
  return Join(first, next());
}

// The rare case is a tail call, so that the usual one needs no stack frame.
template <auto Join>
inline auto WordStream::join_next() {
  const size_t at = next_;
  if (__builtin_expect(at > kTileWords - 2, 0)) return join_across_tiles<Join>();
  next_ = at + 2;
  return Join(buffer_[at], buffer_[at + 1]);
}

uint32_t WordStream::next_uint32(void* self) { return static_cast<WordStream*>(self)->next(); }

uint64_t WordStream::next_uint64(void* self) {
  return static_cast<WordStream*>(self)->join_next<uint64_from_words>();
}

double WordStream::next_double(void* self) {
  return static_cast<WordStream*>(self)->join_next<double_from_words>();
}

uint64_t WordStream::next_raw(void* self) {
  auto* stream = static_cast<WordStream*>(self);
  const EngineInfo* engine = stream->engine_;
  return engine->native(engine->native_words == 1 ? stream->next() : next_uint64(self));
}

}  // namespace rocrand_np::cpu
