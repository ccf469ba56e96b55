// Turns an engine's words into the private streams of rejection samplers, for a test battery: for
// each element, its own two words and then two attempts of three components.
#include <rocrand_np/distributions.h>

#include <cstdio>

using namespace rocrand_np;

int main() {
  for (uint32_t words[2]; std::fread(words, sizeof words, 1, stdin);) {
    const Scalar lanes;
    const Draws<Scalar> draws(lanes, uint64_from_words(words[0], words[1]));
    uint64_t out[13] = {load<uint64_t>(words)};
    for (int i = 0; i < 6; ++i) store(out + 1 + 2 * i, draws.block(i / 2, i % 2));
    if (!std::fwrite(out, sizeof out, 1, stdout)) break;
  }
}
