#include "plain_caller.hpp"

#include <array>
#include <cstddef>

#include "../common/compare.hpp"
#include "array_add.hpp"

bool add_from_plain_cpp() {
  const std::array a{1, 2, 3, 4, 5};
  const std::array b{10, 20, 30, 40, 50};
  const std::array c = add_arrays(a, b);

  std::array expected = a;
  for (std::size_t i = 0; i < expected.size(); ++i) expected[i] += b[i];
  return check_result("std::array", c.data(), expected.data(), c.size());
}
