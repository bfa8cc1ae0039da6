#include "check/commands.hpp"

#include <CLI/CLI.hpp>
#include <memory>

#include "check/own_answers.hpp"
#include "commands/run.hpp"

namespace lab {
namespace {

// Only one command runs, so they can all share these.
struct Options {
  CheckOptions check;
  PackOptions pack;
  ProveOptions prove;
  bool json = false;
  bool reset = false;
};

CLI::App& add_name(CLI::App& command, Options& options) {
  command.add_option("NAME", options.check.name,
                     "The exercise, or a stage for its next (default: the one you are on)");
  return command;
}

CLI::App& add_check_options(CLI::App& command, Options& options) {
  add_name(command, options)
      .add_option("--seed", options.check.seed, "Repeat the inputs of an earlier verdict")
      ->type_name("N")
      ->check(CLI::NonNegativeNumber.description(""));
  command.add_flag("--profile", options.check.profile,
                   "Also show each kernel's memory traffic by line");
  add_backend_flags(command, options.check.backend);
  return command;
}

}  // namespace

void add_check_commands(CLI::App& app) {
  provide_answers(with_passing_answers);
  const auto options = std::make_shared<Options>();
  const auto add = [&](const char* name, const char* summary,
                       std::function<Status()> action) -> CLI::App& {
    return add_command(app, Audience::student, name, summary, std::move(action));
  };

  add("list", "List the exercises, and which you have solved", [options] {
    return list_exercises(options->json);
  }).add_flag("--json", options->json, "Print JSON");
  add_name(add("start", "Copy an exercise's starter to work/, and show its task",
               [options] { return start_exercise(options->check.name, options->reset); }),
           *options)
      .add_flag("--reset", options->reset, "Start afresh, and keep your copy as a backup");
  add_check_options(add("check", "Give a verdict on your answer",
                        [options] { return check_exercise(options->check); }),
                    *options)
      .add_option("--file", options->check.file, "Check this file instead of your copy")
      ->type_name("FILE")
      ->check(CLI::ExistingFile.description(""));
  add_check_options(add("watch", "Show the task, and check your answer at every save",
                        [options] { return watch_exercises(options->check); }),
                    *options);
  add_name(add("hint", "Show one more hint", [options] { return show_hint(options->check.name); }),
           *options);
  add_name(add("solution", "Print an exercise's solution",
               [options] { return show_solution(options->check.name); }),
           *options);
  CLI::App& pack = add("pack", "Zip your answers for handing in",
                       [options] { return pack_answers(options->pack); });
  pack.add_option("NAME", options->pack.names, "Exercises or stages (default: all)");
  pack.add_option("--out", options->pack.out, "The zip to write (default: answers.zip)")
      ->type_name("FILE");

  CLI::App& prove =
      add_command(app, Audience::instructor, "prove",
                  "Prove that starters fail, solutions pass and wrong answers are caught",
                  [options] { return prove_exercises(options->prove); });
  prove.add_option("EXERCISE", options->prove.exercises, "Names, stages or folders (default: all)");
  prove.add_option("--seed", options->prove.seed, "The seed of the inputs (default: 1)")
      ->type_name("N")
      ->check(CLI::NonNegativeNumber.description(""));
  prove.add_flag("--verbose", options->prove.verbose, "Show every verdict");
  CLI::Option* mutants =
      prove.add_flag("--mutants", options->prove.mutants,
                     "Also make small slips in the solution, and list those that pass");
  prove.add_option("--lines", options->prove.lines, "Mutate only these lines of the solution")
      ->type_name("N,...")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::PositiveNumber.description(""))
      ->needs(mutants);
}

}  // namespace lab
