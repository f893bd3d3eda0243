#include "server/engine/mesh/values/plane.h"

#include <array>
#include <cstddef>

namespace pathfinder::mesh {
namespace {

// A result, and what rounding took from it.
struct Rounded {
  double value;
  double error;
};

Rounded SumOf(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

Rounded ProductOf(double a, double b) { return {a * b, std::fma(a, b, -(a * b))}; }

int SignOf(double value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

}  // namespace

[[gnu::noinline]] int OrientSlowly(Vec2 a, Vec2 b, Vec2 c) {
  const Rounded bx = SumOf(b.x, -a.x);
  const Rounded by = SumOf(b.y, -a.y);
  const Rounded cx = SumOf(c.x, -a.x);
  const Rounded cy = SumOf(c.y, -a.y);
  if (bx.error == 0 && by.error == 0 && cx.error == 0 && cy.error == 0) {
    const Rounded plus = ProductOf(bx.value, cy.value);
    const Rounded minus = ProductOf(by.value, cx.value);
    return SignOf(plus.value != minus.value ? plus.value - minus.value : plus.error - minus.error);
  }

  // The exact sum, as terms that share no bits, smallest first.
  std::array<double, 12> terms{};
  size_t count = 0;
  for (const Rounded product : {ProductOf(a.x, b.y), ProductOf(-a.y, b.x), ProductOf(b.x, c.y),
                                ProductOf(-b.y, c.x), ProductOf(c.x, a.y), ProductOf(-c.y, a.x)}) {
    for (double carry : {product.error, product.value}) {
      for (size_t i = 0; i < count; ++i) {
        const Rounded sum = SumOf(carry, terms[i]);
        terms[i] = sum.error;
        carry = sum.value;
      }
      terms[count++] = carry;
    }
  }
  while (count > 1 && terms[count - 1] == 0) --count;
  return SignOf(terms[count - 1]);
}

}  // namespace pathfinder::mesh
