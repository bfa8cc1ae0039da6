#include "profile/profile.hpp"

#include <fmt/format.h>

#include <future>

#include "build/toolchain.hpp"
#include "markup/html.hpp"
#include "profile/counted_run.hpp"
#include "profile/json_export.hpp"
#include "profile/measured.hpp"
#include "profile/page.hpp"
#include "profile/table.hpp"
#include "report/parse.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

// Before the run, so that a slip such as `--html main.cu` costs neither time nor work.
void check_outputs(const ProfileOptions& options) {
  if (const auto why = why_no_html(); why && !options.html.empty()) throw Error(*why);
  for (const std::string& output : {options.json, options.html}) {
    if (fs::is_directory(output)) throw Error(fmt::format("{} is a folder: name a file.", output));
    require_not_source(output);
  }
  if (!options.json.empty() && !options.html.empty() &&
      normal_path(options.json) == normal_path(options.html)) {
    throw Error("--json and --html name the same file.");
  }
}

void save(const std::string& file, const std::string& contents) {
  write_file(file, contents);
  print_note(fmt::format("Wrote {}.", file));
}

Status profile_on_gpu(const Program& program, const ProfileOptions& options) {
  if (!options.run.device.empty() || options.run.fast || !options.html.empty())
    throw Error(
        "--device, --fast and --html are for the simulator, and --gpu runs Nsight Compute.");
  const std::optional<fs::path> ncu = find_toolkit_program("ncu");
  if (!ncu)
    throw Error("--gpu needs Nsight Compute (ncu), which comes with the full CUDA toolkit.");
  const Job job(program, choose_backend(Backend::gpu), options.run);
  print_note(fmt::format("Profiling {} on {}.", program.name, describe_backend(Backend::gpu)));
  if (const Status built = report_outcome(program.name, job.build()); built != Status::ok)
    return built;

  const TempFolder scratch;
  const fs::path log = scratch.path() / "metrics.csv";
  const Outcome outcome = job.run_under(nsight_command(*ncu, log));
  const std::vector<MeasuredLaunch> launches =
      parse_measurements(fs::exists(log) ? read_file(log) : "");
  fmt::print("{}", measured_table(launches));
  std::fflush(stdout);
  if (!options.json.empty()) save(options.json, measured_json(launches));
  return report_outcome(program.name, outcome);
}

}  // namespace

Status profile(const ProfileOptions& options) {
  check_outputs(options);
  const Program program = program_named(options.run);
  if (options.run.backend == Backend::gpu) return profile_on_gpu(program, options);
  print_note(fmt::format("Profiling {} on the simulator.", program.name));

  Target target{card_named(options.run.device), {}};
  auto registers =
      std::async(std::launch::async, [&] { return ask_ptxas(program, options.run, target.card); });
  CountedRun run = run_counted(program, options.run, Streams::inherit);
  if (run.report.empty()) {
    if (run.outcome.status == Status::ok) {
      run.outcome = {Status::wrong, "", "ended before the simulator could write its counts"};
    }
    return report_outcome(program.name, run.outcome);
  }

  const Report report = parse_report(run.report);
  target.registers = registers.get();
  if (run.outcome.status != Status::unusable) {
    const LaunchSummary summary = summarise(report.kernels, target);
    fmt::print("{}", profile_table(report, summary, target));
    std::fflush(stdout);
    if (!options.json.empty()) save(options.json, profile_json(run.report, report, target));
    if (!options.html.empty())
      save(options.html, profile_page(program.name, report, summary, target));
  }
  for (const Finding& warning : report.warnings) run.outcome.messages += "\n" + warning.text;
  for (const Finding& finding : report.findings) run.outcome.messages += "\n" + finding.text;
  if (!report.findings.empty() && report.findings.back().kind != "interrupted") {
    run.outcome.status = Status::wrong;
    run.outcome.failure = fmt::format("has {}, so its counts may be incomplete",
                                      count_of(report.findings.size(), "finding"));
  }
  return report_outcome(program.name, run.outcome);
}

}  // namespace lab
