// rocRAND's orders for counter-based engines and Sobol points are ours, so these put its groups in
// the place of a distribution.
#pragma once

#include "../counter_fill.h"
#include "../points.h"
#include "store.h"

namespace rocrand_np::gpu {

template <class G>
struct FromWords {
  using Type = typename G::Real;
  using Stored = char;
  using Parameters = roc::Call;
  static constexpr int words = G::inputs * sizeof(typename G::Output) / 4;
  static constexpr bool is_cheap = G::kind < roc::kNormalHalf;
  static roc::Call prepare(const roc::Call&);
};

// A group need not be as long as its words, and the last may be cut short.
template <class G>
class Writer<FromWords<G>> {
  static constexpr int each = FromWords<G>::words, groups = 4 / each;
  using Values = Array<uint32_t, groups * G::words>;

  roc::Call call_;  // from the start of the share
  uint32_t words_;
  bool whole_;

  static __device__ uint64_t bytes_for(uint64_t words) { return words / each * 4 * G::words; }

 public:
  __device__ Writer(const Output<FromWords<G>>& out, uint64_t first, uint32_t span)
      : call_(out.ready), words_(smaller<uint64_t>(out.words - first, span)) {
    call_.out += bytes_for(first), call_.bytes -= bytes_for(first);
    whole_ = words_ == span && call_.bytes >= bytes_for(span) && is_aligned<4>(call_);
  }

  __device__ uint32_t words() const { return words_; }
  __device__ bool whole() const { return whole_; }

  __device__ Values values(const Quad& words) const {
    constexpr int count = groups * G::inputs;
    typename G::Output outputs[count];
    RR_UNROLL
    for (int i = 0; i < count; ++i) {
      if constexpr (sizeof *outputs == 4) outputs[i] = words[i];
      if constexpr (sizeof *outputs == 8) outputs[i] = Scalar::join(words[2 * i], words[2 * i + 1]);
    }
    return roc::with_shape<G>(call_.parameters, [&](auto exponentiate) {
      Array<typename G::Values, groups> made;
      RR_UNROLL
      for (int i = 0; i < groups; ++i)
        made[i] = G::template make<decltype(exponentiate)::value>(outputs + i * G::inputs,
                                                                  call_.parameters);
      return bit_cast<Values>(made);
    });
  }

  __device__ void write_whole(uint32_t at, const Values& values) const {
    store_words(call_.out + at / 4 * uint32_t{sizeof values}, values);
  }
  __device__ void write(uint32_t at, const Values& values) const {
    put_words(call_, at / 4 * uint32_t{sizeof values}, values);
  }
};

template <class E, class G>
void launch_from_counter(const roc::Place& place, roc::Call call, hipStream_t stream) {
  using D = FromWords<G>;
  auto state = load<typename E::State>(place.start);
  for (uint64_t left = roc::extent_of(call, G::words).groups * D::words; left;) {
    const uint64_t done = launch_counter<E, D>(state, {call.out, left, call}, stream);
    const uint64_t bytes = smaller(done / D::words * 4 * G::words, call.bytes);
    E::skip(state, done);
    left -= done, call.out += bytes, call.bytes -= bytes;
  }
}

template <class G>
struct FromPoints : Distribution<FromPoints<G>, typename G::Output, 0> {
  using Parameters = roc::Parameters;
  template <class L>
  static __device__ typename G::Output value(const L&, typename G::Output x, const Parameters& p) {
    return roc::make_group<G>(&x, p)[0];
  }
};

template <class G>
void launch_from_points(const Points& points, const roc::Call& call, hipStream_t stream) {
  Fill fill{};
  fill.out = call.out, fill.item_bytes = call.item_bytes, fill.count = call.bytes / call.item_bytes;
  launch_points<FromPoints<G>>(points, fill, call.parameters, stream);
}

}  // namespace rocrand_np::gpu
