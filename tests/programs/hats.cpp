// Over many parameters, prints the largest ratio of a probability to its hat, and the least ratio
// to its squeeze.
#include <rocrand_np/distributions/count_laws.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

using namespace rocrand_np;

double most = 0, least = 2;

template <class LogChance>
void compare(const TransformedHat<double>& hat, double base, double last, LogChance log_chance) {
  for (double u = -0.4999; u < 0.5; u += 1e-4) {
    const double edge = 0.5 - std::abs(u);
    const double k = base + std::floor((2 * hat.a / edge + hat.b) * u + hat.centre);
    const double chance = k < 0 || k > last ? 0 : std::exp(log_chance(k));
    const double ratio = chance * (hat.a / edge / edge + hat.b) / hat.height;
    most = std::max(most, ratio);
    if (edge >= 0.07) least = std::min(least, ratio / hat.squeeze);
  }
}

int main() {
  for (double mean = 10; mean < 1e8; mean *= mean < 100 ? 1.004 : 1.2) {
    compare(PoissonLaw<double>{mean}.hat(), std::floor(mean), INFINITY, [&](double k) {
      return k * std::log(mean) - mean - std::lgamma(k + 1) + std::log(2 * kPi * mean) / 2;
    });
    for (double p : {0.5, 0.46, 0.2, 0.01}) {
      const BinomialLaw<double> law{std::ceil(mean / p), p};
      const auto weight = [&](double k) {
        return k * std::log(p / (1 - p)) - std::lgamma(k + 1) - std::lgamma(law.n - k + 1);
      };
      const double top = weight(law.mode());
      compare(law.hat(), std::floor(law.n * p), law.n, [&](double k) { return weight(k) - top; });
    }
  }
  std::printf("%.9f %.9f\n", most, least);
}
