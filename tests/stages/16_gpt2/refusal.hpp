#pragma once

#include <stdexcept>
#include <string>

#include "support/catch.hpp"

// The message that `action` fails with, which must be one short line and no library's.
template <typename Action>
std::string refusal(const Action& action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    std::string line = error.what();
    CHECK(line.size() < 300);
    CHECK_THAT(line, !ContainsSubstring("\n") && !ContainsSubstring("json.exception") &&
                         !ContainsSubstring("filesystem error"));
    return line;
  }
  return "it was accepted";
}
