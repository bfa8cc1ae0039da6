#include "cli/command.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <utility>
#include <vector>

#include "build/locations.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

const char* heading(Audience audience) {
  switch (audience) {
    case Audience::everyone:
      return "Run and measure";
    case Audience::student:
      return "Exercises";
    case Audience::instructor:
      return "For instructors";
    case Audience::setup:
      break;
  }
  return "Set-up";
}

// CLI11 would only say that a command is required.
void reject_unknown_command(const CLI::App& app, const std::string& word) {
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) {
    if (command->get_name() == word) return;
    names.push_back(command->get_name());
  }
  throw Error(fmt::format("there is no command '{}'.{} '{} --help' lists them all.", word,
                          did_you_mean(word, names), command_name()));
}

}  // namespace

CLI::App& add_command(CLI::App& app, Audience audience, const std::string& name,
                      const std::string& summary, std::function<Status()> action) {
  return *app.add_subcommand(name, summary)
              ->group(heading(audience))
              ->callback([action = std::move(action)] {
                const Status status = action();
                if (status != Status::ok) throw CLI::RuntimeError(static_cast<int>(status));
              });
}

void add_backend_flags(CLI::App& command, BackendChoice& choice) {
  auto* gpu = command.add_flag_callback(
      "--gpu", [&choice] { choice = Backend::gpu; }, "Use the GPU (the default if one is usable)");
  auto* sim = command.add_flag_callback(
      "--sim", [&choice] { choice = Backend::sim; }, "Use the simulator, which needs no GPU");
  gpu->excludes(sim);
}

void add_unavailable_command(CLI::App& app, const std::string& name, const std::string& packages) {
  add_command(app, Audience::setup, name, "Unavailable: needs " + packages, [=]() -> Status {
    throw Error(fmt::format("'{}' needs a library that is missing: sudo apt-get install {}", name,
                            packages));
  }).allow_extras();
}

Status run_command_line(int argc, char** argv, void (*add_commands)(CLI::App&)) {
  CLI::App app("CUDA Lab: a course in CUDA C++ that runs with or without a GPU.", command_name());
  app.set_version_flag("--version", "cuda-lab " LAB_VERSION);
  app.require_subcommand(0, 1);
  add_commands(app);
  app.footer(fmt::format(
      "'{0} run' is the place to start; '{0} COMMAND --help' explains a command.", command_name()));

  if (argc > 1 && argv[1][0] != '-') reject_unknown_command(app, argv[1]);
  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) fmt::print("{}", app.help());
  } catch (const CLI::RuntimeError& failure) {
    return static_cast<Status>(failure.get_exit_code());
  } catch (const CLI::Success& request) {
    app.exit(request);
  } catch (const CLI::ParseError& mistake) {
    const auto commands = app.get_subcommands();
    throw Error(fmt::format("{}\nSee '{}{} --help'.", mistake.what(), command_name(),
                            commands.empty() ? "" : " " + commands.front()->get_name()));
  }
  return Status::ok;
}

}  // namespace lab
