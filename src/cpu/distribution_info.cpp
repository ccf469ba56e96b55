#include "distribution_info.h"

#include <rocrand_np/discrete_tables.h>

#include <array>

namespace rocrand_np::cpu {
namespace {

template <class D>
int check(const Rules& fresh, const void* const* parameters, size_t count) {
  int broken = Rules::none;
  for (size_t i = 0; i < count; ++i) {
    typename D::Parameters p{};
    for (int k = 0; k < D::parameters; ++k)
      p[k] = static_cast<const typename D::Real*>(parameters[k])[i];
    Rules rules{fresh.largest, fresh.is_signed};
    D::check(rules, p);
    broken = std::min(broken, rules.broken);
  }
  return broken;
}

template <class D>
int64_t tabulate_narrow(const uint64_t* scalars, [[maybe_unused]] double limit,
                        std::vector<double>& weights) {
  if constexpr (D::has_steps) {
    const auto law = D::law(as_parameters<D>(scalars));
    if (law.variance() <= limit) return tabulate(law, weights);
  }
  return -1;
}

template <class D>
DistributionInfo describe() {
  return {
      D::name,
      std::is_floating_point_v<typename D::Type> || sizeof(typename D::Stored) == 2 ? 'f' : 'u',
      sizeof(typename D::Type),
      sizeof(typename D::Stored),
      D::words,
      D::parameters,
      D::drawing_parameters,
      D::integers,
      D::form == Form::row,
      D::form == Form::row || D::form == Form::looping,
      takes_fast_path<D>,
      check<D>,
      [](Rules& rules, const uint64_t* scalars) { D::check(rules, as_parameters<D>(scalars)); },
      D::has_steps ? tabulate_narrow<D> : nullptr,
  };
}

template <class... D>
std::array<DistributionInfo, sizeof...(D)> describe_all(List<D...>) {
  return {describe<D>()...};
}

}  // namespace

const DistributionInfo* distribution_info(int index) {
  static const auto distributions = describe_all(Distributions{});
  return &distributions[index];
}

}  // namespace rocrand_np::cpu
