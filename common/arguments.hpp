// Reads options of the form "--name value". A bad one ends the program with one line.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "exit_status.hpp"

struct Option {
  const char* name;
  const char* meaning;
};

class Arguments {
 public:
  Arguments(int argc, char** argv, const std::vector<Option>& options) {
    for (const Option& option : options) values_[option.name] = std::nullopt;
    for (int i = 1; i < argc; ++i) {
      const std::string word = argv[i];
      if (word == "--help" || word == "-h") show_help(options);
      const std::size_t equals = word.find('=');
      const std::string name = word.substr(0, equals);
      if (values_.count(name) == 0)
        cannot_run("unknown argument '" + word + "'; " + usage(options));
      if (equals == std::string::npos && i + 1 == argc) cannot_run(name + " needs a value");
      values_[name] = equals == std::string::npos ? argv[++i] : word.substr(equals + 1);
    }
  }

  const std::optional<std::string>& text(const std::string& name) const { return values_.at(name); }

  // The option's value, or `fallback` if it was not given. It must lie from `least` to `most`.
  std::size_t number(const std::string& name, std::size_t fallback, std::size_t least,
                     std::size_t most) const {
    const std::string digits = text(name).value_or(std::to_string(fallback));
    const char* const end = digits.data() + digits.size();
    std::size_t value = 0;
    const std::from_chars_result parsed = std::from_chars(digits.data(), end, value);
    if (parsed.ec != std::errc{} || parsed.ptr != end || value < least || value > most) {
      cannot_run(name + " must be a whole number from " + std::to_string(least) + " to " +
                 std::to_string(most) + " on this machine, not '" + digits + "'");
    }
    return value;
  }

  // The same for a number that need not be whole.
  float real(const std::string& name, float fallback, int least, int most) const {
    if (!text(name)) return fallback;
    const std::string& digits = *text(name);
    const char* const end = digits.data() + digits.size();
    float value = 0;
    const std::from_chars_result parsed = std::from_chars(digits.data(), end, value);
    if (parsed.ec == std::errc{} && parsed.ptr == end && value >= least && value <= most)
      return value;
    cannot_run(name + " must be a number from " + std::to_string(least) + " to " +
               std::to_string(most) + ", not '" + digits + "'");
  }

 private:
  static std::string usage(const std::vector<Option>& options) {
    std::string line = "the options are";
    for (const Option& option : options) line += std::string(" ") + option.name + " VALUE,";
    return line + " --help";
  }

  [[noreturn]] static void show_help(const std::vector<Option>& options) {
    std::printf("Options, each followed by its value:\n");
    for (const Option& option : options) std::printf("  %-13s %s\n", option.name, option.meaning);
    std::exit(EXIT_SUCCESS);
  }

  std::map<std::string, std::optional<std::string>> values_;
};
