// What holds for every stage that takes arguments.
#include <string>
#include <vector>

#include "support/program.hpp"

namespace {

// Those that --help lists. The first is the size of the problem.
std::vector<std::string> options() {
  const lab::ProcessResult help = run_stage({"--help"});
  REQUIRE(help.ok());
  std::vector<std::string> names;
  for (const std::string& line : lab::split_lines(help.out)) {
    if (lab::starts_with(line, "  --")) names.push_back(line.substr(2, line.find(' ', 2) - 2));
  }
  REQUIRE_FALSE(names.empty());
  return names;
}

void check_refused(const lab::ProcessResult& result, const std::string& culprit) {
  CAPTURE(result.out, result.err);
  CHECK(result.exit_code == 2);
  CHECK(result.out.empty());
  CHECK(lab::split_lines(result.err).size() == 1);
  CHECK_THAT(result.err, ContainsSubstring(culprit));
}

}  // namespace

TEST_CASE("an unknown argument or a missing value gets one line") {
  check_refused(run_stage({"--lenght", "5"}), "'--lenght'");
  check_refused(run_stage({"1000"}), "'1000'");
  const std::string option = options().front();
  check_refused(run_stage({option}), option + " needs a value");
}

TEST_CASE("a value that is negative, no whole number or too large gets one line") {
  for (const std::string& option : options()) {
    for (const std::string value :
         {"-5", "ten", "12x", "1e3", "", "1152921504606846976", "99999999999999999999"}) {
      CAPTURE(option, value);
      const lab::ProcessResult result = run_stage({option, value});
      SKIP_IF_NO_GPU_RAN(result);
      check_refused(result, option);
    }
  }
}

TEST_CASE("the smallest sizes run") {
  const std::string size_option = options().front() + "=";
  for (const char* size : {"0", "1", "257"}) {
    const lab::ProcessResult result = run_stage({size_option + size});
    SKIP_IF_NO_GPU_RAN(result);
    CAPTURE(size, result.out, result.err);
    CHECK(result.ok());
  }
}
