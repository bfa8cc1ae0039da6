// Compares numbers, and says where they first differ.
#include <array>
#include <cmath>
#include <cstdio>

#include "../../common/compare.hpp"
#include "trial_state.cuh"

namespace harness {
namespace {

bool is_near(Number value, Number expected, double tolerance) {
  if (tolerance == 0) return value == expected;  // a double cannot hold every 64-bit integer
  return nearly_equal(value, expected, Tolerance{tolerance, tolerance});
}

std::vector<std::size_t> wrong_indices(const std::vector<Number>& values,
                                       const std::vector<Number>& expected, double tolerance) {
  std::vector<std::size_t> wrong;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!is_near(values[i], expected[i], tolerance)) wrong.push_back(i);
  }
  return wrong;
}

std::string to_text(Number value, int digits) {
  if (std::isnan(value)) return "NaN";
  std::array<char, 48> text{};
  const bool is_whole = value == std::floor(value) && std::abs(value) < 2e19L;
  std::snprintf(text.data(), text.size(), "%.*Lg", is_whole ? 20 : digits, value);
  return text.data();
}

std::string both_values(Number value, Number expected) {
  const int digits = to_text(value, 7) == to_text(expected, 7) ? 17 : 7;
  return " is " + to_text(value, digits) + ", but should be " + to_text(expected, digits);
}

const char* reason_for(Number value) { return std::isnan(value) ? "nan" : "wrong_value"; }

std::string subscript(std::size_t i, std::size_t columns) {
  if (columns == 0) return "[" + std::to_string(i) + "]";
  return subscript(i / columns, 0) + subscript(i % columns, 0);
}

}  // namespace

void Trial::compare(const Result& result, const std::vector<Number>& expected, double tolerance) {
  const std::size_t n = result.values.size();
  state_->note_array(n, result.bytes.size());
  state_->exchange.results.push_back(result.bytes);
  expect(n == expected.size(), "wrong_length",
         result.name + " has " + std::to_string(n) + " elements, but should have " +
             std::to_string(expected.size()) + ".");

  const std::vector<std::size_t> wrong = wrong_indices(result.values, expected, tolerance);
  if (wrong.empty()) return;
  const std::size_t i = wrong.front();
  const std::size_t width = result.bytes.size() / n;
  const std::string element = result.name + subscript(i, result.columns);
  const std::string tally =
      " Wrong elements: " + std::to_string(wrong.size()) + " of " + std::to_string(n) + ".";
  const bool unchanged = result.initial.compare(std::min(i * width, result.initial.size()), width,
                                                result.bytes, i * width, width) == 0;
  if (unchanged && result.initial.find_first_not_of(poison) == std::string::npos) {
    fail("unwritten",
         element + " was never written, but should be " + to_text(expected[i], 7) + "." + tally);
  }
  fail(reason_for(result.values[i]), element + both_values(result.values[i], expected[i]) +
                                         (unchanged ? ": it is unchanged." : ".") + tally);
}

void Trial::expect_near(const char* name, Number value, Number expected, double tolerance) {
  expect(is_near(value, expected, tolerance), reason_for(value),
         name + both_values(value, expected) + ".");
}

void Trial::recognise(const char* reason, const std::vector<Number>& values,
                      const std::vector<Number>& mistaken) {
  if (values.size() == mistaken.size() &&
      wrong_indices(values, mistaken, default_tolerance).empty()) {
    record({"looks_like", reason});
  }
}

}  // namespace harness
