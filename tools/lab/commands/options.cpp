// The options of run, test, bench, doctor, init and completion.
#include "commands/options.hpp"

#include <CLI/CLI.hpp>
#include <memory>

#include "build/report.hpp"
#include "cli/command.hpp"
#include "commands/bench.hpp"
#include "commands/completion.hpp"
#include "commands/doctor.hpp"
#include "commands/init.hpp"
#include "commands/run.hpp"
#include "commands/test.hpp"

namespace lab {
namespace {

void add_run(CLI::App& app) {
  const auto options = std::make_shared<RunOptions>();
  CLI::App& command = add_command(app, Audience::everyone, "run",
                                  "Build and run every stage, one stage, or any CUDA file",
                                  [options] { return run(*options); });
  add_program_options(command, *options);
  auto* sanitize = command.add_flag("--sanitize", options->sanitize,
                                    "Run on the GPU under compute-sanitizer's four tools");
  command.add_flag("--fast", options->fast, "On the simulator, check only a sample of the blocks")
      ->excludes(sanitize, command.get_option("--no-checks"));
  command.add_option("--schedule", options->schedule, "Simulate another order of blocks and warps")
      ->type_name("N")
      ->excludes(command.get_option("--no-checks"));
  command.add_flag("--debug", options->debug, "Step through it in gdb, or cuda-gdb on the GPU")
      ->excludes(sanitize, command.get_option("--timeout"));
}

void add_test(CLI::App& app) {
  const auto options = std::make_shared<TestOptions>();
  CLI::App& command = add_command(app, Audience::everyone, "test", "Build and run the tests",
                                  [options] { return test(*options); });
  command.add_option("label", options->label, "Only the tests of this stage, or with this label")
      ->type_name("STAGE|LABEL");
  add_backend_flags(command, options->backend);
}

void add_bench(CLI::App& app) {
  const auto options = std::make_shared<BenchOptions>();
  CLI::App& command = add_command(app, Audience::everyone, "bench",
                                  "Time the course's kernels beside NVIDIA's own, on a GPU",
                                  [options] { return bench(*options); });
  command.add_option("--json", options->json, "Write the measurements here")->type_name("FILE");
  command.add_option("--svg", options->svg, "Draw a chart of them here")->type_name("FILE");
  command.add_flag("--gpu", "Use the GPU, as this command always does");
  add_program_arguments(command, options->arguments);
  command.footer("Whatever follows '--' goes to the benchmark, as in: -- --help");
}

void add_doctor(CLI::App& app) {
  const auto backend = std::make_shared<BackendChoice>();
  CLI::App& command =
      add_command(app, Audience::setup, "doctor",
                  "Check the compiler, toolkit, driver and GPU, and say how to mend them",
                  [backend] { return doctor(*backend); });
  add_backend_flags(command, *backend);
}

void add_init(CLI::App& app) {
  const auto folder = std::make_shared<std::string>();
  add_command(app, Audience::setup, "init", "Lay out a fresh copy of the course in a new folder",
              [folder] { return init(*folder); })
      .add_option("folder", *folder, "Where; it must be new or empty")
      ->type_name("DIR")
      ->required();
}

std::vector<CommandSyntax> syntax_of(const CLI::App& app) {
  std::vector<CommandSyntax> commands;
  for (const CLI::App* command : app.get_subcommands({})) {
    if (command->get_group().empty()) continue;  // hidden
    CommandSyntax& syntax = commands.emplace_back();
    syntax.name = command->get_name();
    for (const CLI::Option* option : command->get_options()) {
      for (const std::string& name : option->get_lnames()) syntax.options.push_back("--" + name);
      if (option->get_positional())
        syntax.operands += option->get_name() + " " + option->get_type_name() + " ";
    }
  }
  return commands;
}

void add_completion(CLI::App& app) {
  add_command(app, Audience::setup, "completion",
              "Print the script for tab completion in bash and zsh", print_completion_script)
      .footer("To switch it on: eval \"$(./lab completion)\"");

  // What that script calls, with the words before the cursor.
  const auto words = std::make_shared<std::vector<std::string>>();
  CLI::App& complete = add_command(app, Audience::setup, "complete", "", [&app, words] {
    return print_completions(syntax_of(app), *words);
  });
  complete.group("");
  add_program_arguments(complete, *words);
}

}  // namespace

void add_program_options(CLI::App& command, RunOptions& options) {
  command
      .add_option("program", options.programs,
                  "A stage (3, 03 or 03_error_checking), or the files of one program")
      ->type_name("STAGE|FILE.cu");
  add_backend_flags(command, options.backend);
  command.add_flag_callback(
      "--no-checks", [&options] { options.checks = false; }, "Turn the simulator's findings off");
  command.add_flag("--mine", options.mine, "Build stage 16 with your passing answers in it");
  command.add_option("--timeout", options.timeout_seconds, "Stop the program after this long")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.001, 1e6).description(""));
  command.add_option("--flag", options.flags, "One more for the compiler, as in --flag=-DTILE=32")
      ->type_name("FLAG")
      ->allow_extra_args(false);
  std::vector<std::string> cards;
  for (const cudasim::Card& card : cudasim::cards) cards.emplace_back(card.name);
  command.add_option("--device", options.device, "Simulate this card")
      ->type_name("CARD")
      ->transform(CLI::IsMember(cards, CLI::ignore_case));
  add_program_arguments(command, options.arguments);
}

void add_commands_commands(CLI::App& app) {
  add_run(app);
  add_test(app);
  add_bench(app);
  add_doctor(app);
  add_init(app);
  add_completion(app);
}

}  // namespace lab
