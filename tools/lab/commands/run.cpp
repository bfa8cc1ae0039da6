#include "commands/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "build/locations.hpp"
#include "build/stages.hpp"
#include "commands/job.hpp"
#include "support/parallel.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

Program (*answer_provider)(Program) = nullptr;

Error mine_needs_a_stage() {
  return Error(fmt::format("--mine needs a stage, as in: {} run 16 --mine", command_name()));
}

Backend backend_for(const RunOptions& options) {
  if (!options.device.empty() || options.schedule != 0) {
    if (options.sanitize || options.backend == Backend::gpu)
      throw Error("--device and --schedule are for the simulator.");
    return choose_backend(Backend::sim);
  }
  if (!options.sanitize) return choose_backend(options.backend);
  if (options.backend == Backend::sim) {
    throw Error("--sanitize is for the GPU. The simulator checks every run without being asked.");
  }
  return choose_backend(Backend::gpu);
}

Status run_one(const RunOptions& options) {
  const Backend backend = backend_for(options);
  const Program program = program_named(options);
  print_note(fmt::format("Running {} on {}{}.", program.name, describe_backend(backend),
                         backend == Backend::sim ? ", where times are not a GPU's" : ""));

  const Job job(program, backend, options);
  const Status built = report_outcome(program.name, job.build());
  if (built != Status::ok) return built;
  if (!options.debug) return report_outcome(program.name, job.run(Streams::inherit));
  job.debug();
  return Status::ok;
}

// What the lesson's heading says after the stage's number.
std::string title_of(const Stage& stage) {
  const fs::path lesson = stage.folder / "README.md";
  if (!fs::exists(lesson)) return "";
  const std::string text = read_file(lesson);
  const std::string heading = text.substr(0, text.find('\n'));
  return trim(
      heading.substr(std::min(heading.find_first_not_of("#0123456789.: "), heading.size())));
}

void print_row(const Stage& stage, const Outcome& outcome) {
  const bool ok = outcome.status == Status::ok;
  if (!ok) fmt::print(stderr, "{}", outcome.messages);
  const std::string failed =
      outcome.left_out ? styled("skip  ", Style::yellow) : styled("FAILED", Style::red);
  fmt::print("  {}  {:<18} {}\n", ok ? styled("ok    ", Style::green) : failed, stage.name,
             ok ? title_of(stage) : outcome.failure);
}

std::vector<Outcome> build_all(const std::deque<Job>& jobs) {
  std::vector<Outcome> outcomes(jobs.size());
  ProgressBar bar("Compiling", jobs.size());
  parallel_for(jobs.size(), [&](std::size_t i) {
    outcomes[i] = jobs[i].build();
    bar.advance();
  });
  return outcomes;
}

Status run_all(const RunOptions& options) {
  if (options.mine) throw mine_needs_a_stage();
  if (options.debug) throw Error("--debug needs a stage or a file.");
  const fs::path root = course_root();
  const std::vector<Stage> stages = list_stages(root);
  if (stages.empty()) throw Error("there are no stages in " + root.string());
  const Backend backend = backend_for(options);
  fmt::print("Running {} on {}.\n", count_of(stages.size(), "stage"), describe_backend(backend));

  std::deque<Job> jobs;
  for (const Stage& stage : stages)
    jobs.emplace_back(Program{stage.name, stage.sources, true}, backend, options);
  std::vector<Outcome> outcomes = build_all(jobs);

  // One at a time, because stages measure speed.
  Status worst = Status::ok;
  std::size_t passed = 0;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    if (outcomes[i].status == Status::ok) outcomes[i] = jobs[i].run(Streams::merge);
    print_row(stages[i], outcomes[i]);
    if (!outcomes[i].left_out) worst = std::max(worst, outcomes[i].status);
    if (outcomes[i].status == Status::ok) ++passed;
  }

  fmt::print("{} of {} passed.\n", passed, count_of(stages.size(), "stage"));
  if (worst == Status::ok) {
    fmt::print("Start with {}, and see its output with '{} run {}'.\n",
               display_path(stages.front().folder / "README.md"), command_name(),
               stages.front().number);
  }
  return worst;
}

}  // namespace

void provide_answers(Program (*with_answers)(Program stage)) { answer_provider = with_answers; }

Program program_named(const RunOptions& options) {
  const std::vector<std::string>& names = options.programs;
  Program program = find_program_sources(course_root(), names.front());
  for (auto name = names.begin() + 1; name != names.end(); ++name) {
    if (program.is_stage || !fs::is_regular_file(*name)) {
      throw Error(
          fmt::format("'{}' is not another file of {}. The program's own arguments go after '--'.",
                      *name, program.name));
    }
    program.sources.push_back(find_program_sources(course_root(), *name).sources.front());
  }
  if (!options.mine) return program;
  if (!program.is_stage) throw mine_needs_a_stage();
  if (answer_provider == nullptr) {
    throw Error("--mine needs a library that is missing: sudo apt-get install libtomlplusplus-dev");
  }
  return answer_provider(program);
}

Status run(const RunOptions& options) {
  return options.programs.empty() ? run_all(options) : run_one(options);
}

}  // namespace lab
