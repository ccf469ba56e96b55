// Writes the tables with which a kernel skips ahead in a linear engine.
// Usage: c++ -std=c++17 -Isrc/include tools/make_jumps.cpp -o make_jumps && ./make_jumps
// src/include
#include <rocrand_np/advance.h>
#include <rocrand_np/engines.h>

#include <fstream>
#include <string>

using namespace rocrand_np;

// A line for each hexadecimal place of a count of 2^shift words, with the digits 1 to 15.
template <class E>
void table(std::ostream& out, const char* name, int shift, int places) {
  if constexpr (E::family == Family::linear) {
    out << "RR_INLINE const " << E::name << "::Jump* " << name << "(" << E::name << ") {\n"
        << "  static constexpr " << E::name << "::Jump rows[] = {\n";
    for (int place = 0; place < places; ++place, out << "\n") {
      const auto jumps = jump_multiples<E>(shift + 4 * place, 16);
      for (int digit = 1; digit < 16; ++digit, out << "}},") {
        for (int k = 0; k < E::Jump::size; ++k) out << (k ? "," : "{{") << jumps[digit][k];
      }
    }
    out << "  };\n  return rows;\n}\n\n";
  }
}

template <class Tables>
void header(const std::string& path, const char* engines, const char* about, Tables tables) {
  std::ofstream out;
  out.exceptions(std::ios::failbit);
  out.open(path);
  out << "// Written by tools/make_jumps.cpp. Do not edit.\n// clang-format off\n#pragma once\n\n"
      << "#include \"" << engines << "\"\n\nnamespace rocrand_np::tables {\n\n"
      << "// Jumps by 1 to 15 times each power of 16 " << about << ".\n\n";
  tables(out);
  out << "}  // namespace rocrand_np::tables\n";
}

template <class... E>
void word_tables(std::ostream& out, List<E...>) {
  (table<E>(out, "word_jumps", 0, 16), ...);
}

int main(int, char** arguments) {
  const std::string folder = arguments[1] ? arguments[1] : ".";
  header(folder + "/rocrand_np/tables/jumps.h", "../engines.h", "words",
         [](std::ostream& out) { word_tables(out, Engines{}); });
  header(folder + "/rocrand/layer/subsequence_jumps.h", "../../rocrand_np/engines.h",
         "of rocRAND's subsequences", [](std::ostream& out) {
           table<XORWOW>(out, "subsequence_jumps", XORWOW::spacing_bits, 16);
           table<MRG31k3p>(out, "subsequence_jumps", MRG31k3p::spacing_bits, 16);
           table<MRG32k3a>(out, "subsequence_jumps", MRG32k3a::spacing_bits, 16);
           table<LFSR113>(out, "subsequence_jumps", 55, 8);
         });
}
