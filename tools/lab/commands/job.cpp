#include "commands/job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "build/compile.hpp"
#include "build/isolate.hpp"
#include "build/locations.hpp"
#include "build/report.hpp"
#include "build/stage_files.hpp"
#include "build/toolchain.hpp"
#include "support/environment.hpp"
#include "support/parallel.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

// A file that includes one of the toolkit's libraries has to be linked with it.
std::vector<std::string> toolkit_libraries(const std::vector<fs::path>& sources) {
  std::vector<std::string> flags;
  for (const fs::path& source : sources) {
    if (source.extension() == ".o") continue;
    const std::string text = read_file(source);
    for (const std::string library :
         {"cublas", "cufft", "curand", "cusolver", "cusparse", "nvrtc"}) {
      const bool included = contains(text, "<" + library) || contains(text, "include \"" + library);
      if (included) flags.push_back("-l" + library);
    }
    // Many programs include the driver API's header and call nothing of it.
    if (contains(text, "cuInit(")) flags.emplace_back("-lcuda");
  }
  return flags;
}

ProcessResult build_for_gpu(BuildRequest request) {
  for (std::string& flag : toolkit_libraries(request.sources))
    request.flags.push_back(std::move(flag));
  request.flags.emplace_back("--extended-lambda");
  ProcessResult result = build_program(request);
  // Kernels that launch kernels need a mode that would slow all other programs down.
  if (!result.ok() && contains(result.out, "separate compilation")) {
    request.flags.emplace_back("-rdc=true");
    return build_program(request);
  }
  return result;
}

bool has_files_folder(const Program& program) {
  return program.is_stage &&
         std::any_of(program.sources.begin(), program.sources.end(), is_in_files_folder);
}

Outcome build_files_folder(BuildRequest& request) {
  const StageLibraries libraries = find_stage_libraries(request.backend);
  if (!libraries.missing_packages.empty()) {
    return {Status::unusable, "",
            "needs packages that are missing: sudo apt-get install " +
                join(libraries.missing_packages, " "),
            true};
  }
  const ProcessResult result = compile_stage_files(request, libraries);
  if (result.ok()) return {Status::ok, result.out, ""};
  return {Status::wrong, result.out, "does not compile"};
}

// Each is compiled by itself, as for its check, and its object takes its place in the request.
Outcome build_answers(const Program& program, BuildRequest& request) {
  std::vector<Outcome> outcomes(request.sources.size());
  const BuildRequest whole = request;
  parallel_for(outcomes.size(), [&](std::size_t i) {
    const auto answer = program.answers.find(whole.sources[i]);
    if (answer == program.answers.end()) return;
    const auto& [file, function] = *answer;
    BuildRequest part = whole;
    part.sources = {file};
    part.output.replace_filename(function + ".o");
    part.flags.insert(part.flags.end(), {"-c", "-Dmain=main_of_the_answer"});
    const ProcessResult result =
        part.backend == Backend::gpu ? build_for_gpu(part) : build_program(part);
    outcomes[i].messages = result.out;
    if (result.ok()) {
      hide_all_but(function, part.output);
      request.sources[i] = part.output;
    } else {
      outcomes[i] = {Status::wrong, result.out, "does not compile with " + file.string()};
    }
  });
  Outcome all;
  for (const Outcome& outcome : outcomes) {
    if (outcome.status != Status::ok) return outcome;
    all.messages += outcome.messages;
  }
  return all;
}

fs::path require(const std::optional<fs::path>& program, const std::string& advice) {
  if (!program) throw Error(advice);
  return *program;
}

}  // namespace

Status report_outcome(const std::string& name, const Outcome& outcome) {
  fmt::print(stderr, "{}", outcome.messages);
  if (outcome.status != Status::ok) {
    fmt::print(stderr, "{}\n",
               styled(fmt::format("{} {}.", name, outcome.failure), Style::red, stderr));
  }
  return outcome.status;
}

Job::Job(Program program, Backend backend, const RunOptions& options)
    : program_(std::move(program)), backend_(backend), options_(options) {}

Outcome Job::build() const {
  BuildRequest request{backend_, program_.sources, executable(), options_.flags, options_.debug};
  request.runs_unchecked = options_.fast || (!options_.checks && options_.profile.empty());
  request.flags.push_back("-I" + common_folder().string());
  if (!options_.device.empty()) request.flags.push_back("--device=" + options_.device);
  if (backend_ == Backend::sim && wants_colour(stderr)) {
    request.flags.emplace_back("-fdiagnostics-color=always");
  }
  Outcome answers = program_.answers.empty() ? Outcome{} : build_answers(program_, request);
  if (answers.status != Status::ok) return answers;
  Outcome files = has_files_folder(program_) ? build_files_folder(request) : Outcome{};
  if (files.status != Status::ok) return files;

  const ProcessResult result =
      backend_ == Backend::gpu ? build_for_gpu(request) : build_program(request);
  if (result.ok()) return {Status::ok, answers.messages + files.messages + result.out, ""};
  if (result.signal != 0) {
    return {Status::unusable, result.out, "was not built: the compiler " + describe_ending(result)};
  }
  // The simulator's compiler tells a mistake from something that it does not simulate.
  if (backend_ == Backend::sim && status_of(result) == Status::unusable) {
    return {Status::unusable, result.out, "cannot be built for the simulator"};
  }
  if (contains(result.out, "undefined reference to `main'")) {
    return {Status::wrong, "",
            fmt::format("has no main(). An exercise's answer runs with '{} check', and --profile "
                        "adds its memory traffic",
                        command_name())};
  }
  return {Status::wrong, result.out,
          contains(result.out, "undefined reference") ? "does not link" : "does not compile"};
}

Outcome Job::run(Streams streams) const {
  return options_.sanitize ? sanitize(streams) : judge(run_process(command({}, streams)));
}

Outcome Job::run_under(std::vector<std::string> launcher) const {
  return judge(run_process(command(std::move(launcher), Streams::inherit)));
}

void Job::debug() const {
  const fs::path debugger =
      backend_ == Backend::gpu
          ? require(find_toolkit_program("cuda-gdb"),
                    "cuda-gdb was not found: it comes with the full CUDA toolkit.")
          : require(find_program("gdb"), "gdb was not found: sudo apt-get install gdb");
  print_note("Try: break KERNEL, run, next, print threadIdx.");
  run_process(command({debugger, "--quiet", "--args"}, Streams::debugger));
}

Command Job::command(std::vector<std::string> launcher, Streams streams) const {
  Command command(std::move(launcher), streams);
  command.argv.push_back(executable());
  command.argv.insert(command.argv.end(), options_.arguments.begin(), options_.arguments.end());
  command.limits.time = Seconds(options_.timeout_seconds);
  const bool counts = !options_.profile.empty();
  if (counts || !options_.checks) {
    configure_simulator(command, {options_.checks, counts, options_.profile});
  }
  if (options_.fast || counts) command.environment["CUDASIM_FAST"] = options_.fast ? "1" : "0";
  if (options_.schedule != 0)
    command.environment["CUDASIM_SCHEDULE"] = std::to_string(options_.schedule);
  return command;
}

Outcome Job::judge(const ProcessResult& result) const {
  if (result.ok()) return {Status::ok, result.out, ""};
  if (result.ending == Ending::timed_out) {
    return {Status::wrong, result.out,
            fmt::format("timed out: it was stopped after {:g} s", options_.timeout_seconds)};
  }
  return {status_of(result), result.out, describe_ending(result)};
}

// Stops at the first tool that objects: after a bad access, what the others say is noise.
Outcome Job::sanitize(Streams streams) const {
  const fs::path sanitizer =
      require(find_toolkit_program("compute-sanitizer"),
              "compute-sanitizer was not found: it comes with the full CUDA toolkit.");
  constexpr int objection = 86;  // a status that the program itself is unlikely to use
  std::string clean;
  for (const std::string tool : {"memcheck", "racecheck", "initcheck", "synccheck"}) {
    const fs::path log = scratch_.path() / (tool + ".log");
    std::vector<std::string> launcher{sanitizer,
                                      "--tool",
                                      tool,
                                      "--log-file",
                                      log,
                                      "--error-exitcode",
                                      std::to_string(objection)};
    if (tool == "memcheck") launcher.insert(launcher.end(), {"--leak-check", "full"});

    // The program's output is shown once, not four times.
    const ProcessResult result =
        run_process(command(launcher, std::exchange(streams, Streams::merge)));
    if (Outcome outcome = judge(result); outcome.status != Status::ok) {
      outcome.messages = clean + outcome.messages + (fs::exists(log) ? read_file(log) : "");
      if (result.exit_code == objection) outcome.failure = "has errors";
      outcome.failure += " under " + tool;
      return outcome;
    }
    clean += tool + ": no errors\n";
  }
  return {Status::ok, clean, ""};
}

}  // namespace lab
