#include "check/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "check/judge.hpp"
#include "check/objects.hpp"
#include "check/program.hpp"
#include "report/parse.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

// Less than the limit on memory, so that cudaMalloc in a loop fails as it does on a full card.
constexpr const char* device_mebibytes = "256";
// For an answer whose kernels can tell in which order their threads run.
constexpr int other_schedules = 2;

// Nothing if the program ended without one, or spoilt it.
std::optional<Report> load_report(const fs::path& file, const CheckProgram& program) {
  Report report;
  try {
    report = parse_report(read_if_plain(file));
  } catch (const Error&) {
    return std::nullopt;
  }
  // The check stops at its first failure, with its own arrays allocated and the device perhaps
  // broken.
  const auto is_aftermath = [&](const Finding& finding) {
    return (finding.kind == "leak" || finding.kind == "failed_call") &&
           program.is_ours(finding.file);
  };
  auto& findings = report.findings;
  findings.erase(std::remove_if(findings.begin(), findings.end(), is_aftermath), findings.end());
  return report;
}

std::uint64_t traffic_of(const KernelLaunch& launch) {
  const Counters& counts = launch.counters;
  return counts.load_bytes_used + counts.store_bytes_used + counts.global_atomics;
}

void keep_busiest(const Report& report, const CheckProgram& program,
                  std::vector<KernelLaunch>& busiest) {
  for (const KernelLaunch& launch : report.kernels) {
    auto kept = std::find_if(busiest.begin(), busiest.end(),
                             [&](const KernelLaunch& other) { return other.name == launch.name; });
    if (kept != busiest.end() && traffic_of(*kept) >= traffic_of(launch)) continue;
    KernelLaunch& copy = kept == busiest.end() ? busiest.emplace_back(launch) : * kept = launch;
    copy.file = program.with_known_names(copy.file);
    for (LineCounters& line : copy.lines) line.file = program.with_known_names(line.file);
  }
}

Evidence run_case(const CheckProgram& program, const std::string& name, const std::string& run_name,
                  std::uint64_t seed, int schedule, const Sandbox& sandbox) {
  const StepAccess access = program.access_for_run(run_name);
  const fs::path records = access.writable / "records";
  const fs::path report = access.writable / "report.json";
  Command command({program.executable(), std::to_string(seed), name, records}, Streams::merge);
  command.limits = case_limits;
  configure_simulator(command, {/*checks=*/true, /*counters=*/schedule == 0, report});
  command.environment["CUDASIM_SCHEDULE"] = std::to_string(schedule);
  command.environment["CUDASIM_DEVICE_MIB"] = device_mebibytes;

  Evidence evidence;
  evidence.process = run_confined_once(command, access, sandbox);
  evidence.records = parse_records(read_if_plain(records));
  evidence.report = load_report(report, program);
  return evidence;
}

CaseResult judge_case(const CheckProgram& program, const std::string& name,
                      const Evidence& evidence) {
  CaseResult result = judge(evidence);
  result.name = name;
  result.findings = program.with_known_names(result.findings);
  result.details = program.with_known_names(result.details);
  result.output = program.with_known_names(result.output);
  return result;
}

bool depends_on_order(const Report& report) {
  return std::any_of(report.timeline.begin(), report.timeline.end(),
                     [](const TimelineEntry& entry) { return entry.order_dependent; });
}

// `run` gives the evidence of one schedule. The counts were judged in the plain order.
template <typename Run>
void try_other_schedules(const CheckProgram& program, const Run& run, CaseResult& result) {
  for (int schedule = 1; schedule <= other_schedules && result.passed; ++schedule) {
    Evidence evidence = run(schedule);
    evidence.has_counts = false;
    CaseResult other = judge_case(program, result.name, evidence);
    if (other.passed) continue;
    other.details +=
        "\nThis case passes when blocks and warps run in the order of their numbers. "
        "It fails in another order, which a GPU is free to choose.";
    result = std::move(other);
  }
}

void run_cases(const CheckProgram& program, const Sandbox& sandbox, Verdict& verdict) {
  std::vector<CaseResult>& cases = verdict.cases;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const auto run = [&](int schedule) {
      const auto attempt = [&](const char* suffix) {
        return run_case(program, cases[i].name, fmt::format("{}-{}{}", i, schedule, suffix),
                        verdict.seed, schedule, sandbox);
      };
      Evidence evidence = attempt("");
      return ran_out_of_wall_time(evidence) ? attempt("-again") : evidence;
    };
    const Evidence evidence = run(0);
    cases[i] = judge_case(program, cases[i].name, evidence);
    if (evidence.report) {
      keep_busiest(*evidence.report, program, verdict.busiest_launches);
      if (depends_on_order(*evidence.report)) try_other_schedules(program, run, cases[i]);
    }
    if (hit_a_limit(cases[i]) || evades_the_task(cases[i])) break;
  }
  if (std::none_of(cases.begin(), cases.end(), evades_the_task)) return;
  for (CaseResult& result : cases) {
    result.only_leaks = false;
    if (std::exchange(result.passed, false)) result.details = "right, but not computed in parallel";
  }
}

bool applies(const Misconception& misconception, const CaseResult& failure) {
  return failure.has_reason(misconception.reason) &&
         (misconception.case_name.empty() || misconception.case_name == failure.name) &&
         contains(failure.details, misconception.contains);
}

// A mistake can spoil the numbers of a small case, and become a finding only in a larger one.
std::string finding_from_another_case(const Verdict& verdict) {
  for (const CaseResult& other : verdict.cases) {
    if (other.findings.empty()) continue;
    return fmt::format("\n\nThe simulator also found this, in the case: {}\n{}", other.name,
                       trim(other.findings));
  }
  return "";
}

void conclude(const Exercise& exercise, Verdict& verdict) {
  const CaseResult* failure = verdict.smallest_failure();
  verdict.status = failure == nullptr ? VerdictStatus::passed : VerdictStatus::wrong;
  verdict.output = (failure == nullptr ? verdict.cases.front() : *failure).output;
  if (failure == nullptr) return;

  verdict.details =
      fmt::format("Smallest failing case: {}{}{}\n{}", failure->name,
                  failure->trial.empty() ? "" : ", with ", failure->trial, failure->details);
  if (failure->findings.empty()) verdict.details += finding_from_another_case(verdict);
  verdict.mistake = failure->reasons.front();
  for (const Misconception& misconception : exercise.misconceptions) {
    if (!applies(misconception, *failure)) continue;
    verdict.mistake = misconception.name;
    verdict.misconception = misconception.text;
    return;
  }
}

Verdict with_no_case_run(const Exercise& exercise, std::uint64_t seed) {
  Verdict verdict;
  verdict.seed = seed;
  for (const std::string& name : exercise.cases) {
    CaseResult& result = verdict.cases.emplace_back();
    result.name = name;
    result.details = "not run";
  }
  return verdict;
}

}  // namespace

Checker::Checker(Sandbox sandbox) : sandbox_(std::move(sandbox)) {}

void Checker::prepare(const Exercise& exercise) const { shared_objects(exercise, Backend::sim); }

Verdict Checker::check(const Exercise& exercise, const Answer& answer, std::uint64_t seed) const {
  Verdict verdict = with_no_case_run(exercise, seed);
  try {
    run_cases(CheckProgram(exercise, answer, Backend::sim, sandbox_), sandbox_, verdict);
    conclude(exercise, verdict);
  } catch (const std::exception& failure) {
    verdict = with_no_case_run(exercise, seed);
    verdict.details = failure.what();
    const auto* error = dynamic_cast<const Error*>(&failure);
    if (error != nullptr && error->status() == Status::wrong) {
      verdict.status = VerdictStatus::compile_error;
      verdict.mistake = "compile_error";
    }
    for (CaseResult& result : verdict.cases) {
      result.ran_out_of_wall_time = dynamic_cast<const OutOfWallTime*>(error) != nullptr;
    }
  }
  return verdict;
}

}  // namespace lab
