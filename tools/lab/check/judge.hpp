// Decides one case from the evidence that its run left.
#pragma once

#include <optional>

#include "build/report.hpp"
#include "check/records.hpp"
#include "check/verdict.hpp"
#include "support/process.hpp"

namespace lab {

constexpr Limits case_limits = {Seconds(20), 4 << 20, 512 << 20, 32 << 20};

struct Evidence {
  ProcessResult process;
  Records records;
  std::optional<Report> report;
};

// Fills in all but the case's name.
CaseResult judge(const Evidence& evidence);

// The answer ran into a limit, and would only do so again in the next case.
bool hit_a_limit(const CaseResult& result);

// The answer is not parallel GPU code, whatever its numbers.
bool evades_the_task(const CaseResult& result);

}  // namespace lab
