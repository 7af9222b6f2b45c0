// Ogden's rubber, whose shear modulus at no strain is Σ μ. With the principal stretches λ of its
// distortion it stores
//
//     Σ 2μ/α² (λ₁^α + λ₂^α + λ₃^α - 3) + bulk/2 (J - 1)²
//
// The stretches have no derivatives where two are equal, so the sums come from the invariants.

#include <fmt/format.h>

#include <numeric>

#include "stickslip/core/span.h"
#include "stickslip/materials/hyperelastic.h"
#include "stickslip/materials/law.h"

namespace stickslip {
namespace {

/// Three positive numbers x whose product is 1, by Σ x and Σ 1/x.
struct Triple {
  Invariant sum;
  Invariant of_inverses;

  /// Their square roots have the sums a and b with a² - 2b = Σ x and b² - 2a = Σ 1/x.
  Triple roots() const {
    double a = 3;
    double b = 3;
    constexpr int sweeps = 18;  // each gains a factor of 9 at least
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      a = std::sqrt(sum.value + 2 * b);
      b = std::sqrt(of_inverses.value + 2 * a);
    }
    // From the exact values, each step of Newton's method gains an order of derivatives.
    Triple found{a, b};
    for (int order = 0; order < 2; ++order) {
      const Invariant first = sum + 2 * found.of_inverses - found.sum * found.sum;
      const Invariant second = of_inverses + 2 * found.sum - found.of_inverses * found.of_inverses;
      const double scale = 0.5 / (a * b - 1);
      found = {found.sum + scale * (b * first + second),
               found.of_inverses + scale * (first + a * second)};
    }
    return found;
  }

  /// Σ x^n - 3 by the binomial series in x - 1, whose power sums follow from Newton's identities.
  Invariant power_sum(double n) const {
    if (n < 0) return Triple{of_inverses, sum}.power_sum(-n);
    const Invariant e1 = sum - 3;
    const Invariant e2 = of_inverses - 2 * sum + 3;
    const Invariant e3 = sum - of_inverses;
    std::array<Invariant, 3> powers{3, e1, e1 * e1 - 2 * e2};
    Invariant total = 0;
    double binomial = 1;
    const int terms = 30 + static_cast<int>(n);
    for (int k = 1; k <= terms; ++k) {
      binomial *= (n - k + 1) / k;
      total = total + binomial * powers[1];
      powers = {powers[1], powers[2], e1 * powers[2] - e2 * powers[1] + e3 * powers[0]};
    }
    return total;
  }
};

/// Σ x + Σ 1/x is about 6 + Σ (ln x)². Below this the series converges as 0.2 to the power k.
constexpr double near_one = 6.05;
constexpr int most_roots = 8;

}  // namespace

MaterialLaw ogden_material() {
  using Type = MaterialKey::Type;
  MaterialLaw law{"ogden",
                  {{"mu", "Each term's part of the shear modulus, as in Abaqus.", -HUGE_VAL, false,
                    Type::numbers},
                   {"alpha", "The terms' exponents.", -HUGE_VAL, false, Type::numbers},
                   bulk_key}};
  law.make = [](const MaterialTable& table) {
    const Vector mu = table.numbers("mu");
    const Vector alpha = table.numbers("alpha");
    if (alpha.size() != mu.size())
      table.refuse("alpha", fmt::format("has {} entries, but \"mu\" has {}. Give each term both.",
                                        alpha.size(), mu.size()));
    for (const double exponent : alpha) {
      if (exponent == 0 || std::abs(exponent) > 100)
        table.refuse("alpha",
                     fmt::format("must be between -100 and 100, and not 0, but has {}.", exponent));
    }
    const double shear = std::accumulate(mu.begin(), mu.end(), 0.0);
    if (shear <= 0)
      table.refuse("mu",
                   "sums to the shear modulus, which must be greater than 0. Ogden's own μ are "
                   "these times 2/α.");
    return hyperelastic(read_bulk(table, shear), [=](const Invariant& i1, const Invariant& i2) {
      Triple stretches{i1, i2};
      double power = 0.5;
      for (int root = 0;
           root < most_roots && stretches.sum.value + stretches.of_inverses.value > near_one;
           ++root) {
        stretches = stretches.roots();
        power *= 2;
      }
      Invariant energy = 0;
      for (int term = 0; term < count(mu); ++term)
        energy = energy + 2 * mu[term] / (alpha[term] * alpha[term]) *
                              stretches.power_sum(power * alpha[term]);
      return energy;
    });
  };
  return law;
}

}  // namespace stickslip
