#include "cli/command.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "build/locations.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

// In the order of Audience.
constexpr std::array headings{"Run and measure", "Exercises", "For instructors", "Set-up"};

// Lists the groups of commands in that order, whichever part added its commands first.
class HelpFormatter : public CLI::Formatter {
  std::string make_subcommands(const CLI::App* app, CLI::AppFormatMode /*mode*/) const override {
    std::string text;
    for (const std::string heading : headings) {
      std::string rows;
      for (const CLI::App* command : app->get_subcommands({})) {
        if (command->get_group() != heading) continue;
        rows += fmt::format("  {:<12}{}\n", command->get_name(), command->get_description());
      }
      if (!rows.empty()) text += fmt::format("\n{}:\n{}", heading, rows);
    }
    return text;
  }
};

// Where the words after "--" go, for each command that takes them.
std::map<const CLI::App*, std::vector<std::string>*> program_arguments;

// For an unknown name, CLI11 would only say that it was not expected.
const CLI::App& find_command(const CLI::App& app, const std::string& name) {
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) {
    if (command->get_name() == name) return *command;
    if (!command->get_group().empty()) names.push_back(command->get_name());
  }
  throw Error(fmt::format("there is no command '{}'.{} '{} --help' lists them all.", name,
                          did_you_mean(name, names), command_name()));
}

// Returns how many words are left for CLI11.
int take_program_arguments(const CLI::App& command, int argc, char** argv) {
  const auto destination = program_arguments.find(&command);
  char** const dashes = std::find(argv, argv + argc, std::string_view("--"));
  if (destination == program_arguments.end() || dashes == argv + argc) return argc;
  destination->second->assign(dashes + 1, argv + argc);
  return static_cast<int>(dashes - argv);
}

std::string explain(const CLI::ParseError& mistake, const CLI::App& app) {
  if (app.get_subcommands().empty()) {
    return fmt::format("{}\nSee '{} --help'.", mistake.what(), command_name());
  }
  const CLI::App* command = app.get_subcommands().front();
  const bool stray = dynamic_cast<const CLI::ExtrasError*>(&mistake) != nullptr &&
                     program_arguments.count(command) > 0;
  return fmt::format("{}\n{}See '{} {} --help'.", mistake.what(),
                     stray ? "The program's own arguments go after '--'. " : "", command_name(),
                     command->get_name());
}

}  // namespace

CLI::App& add_command(CLI::App& app, Audience audience, const std::string& name,
                      const std::string& summary, std::function<Status()> action) {
  return *app.add_subcommand(name, summary)
              ->group(headings.at(static_cast<std::size_t>(audience)))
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

void add_program_arguments(CLI::App& command, std::vector<std::string>& arguments) {
  program_arguments[&command] = &arguments;
  command.footer("Whatever follows '--' goes to the program, as in: 02 -- --length 1000");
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
  app.formatter(std::make_shared<HelpFormatter>());
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.require_subcommand(0, 1);
  add_commands(app);
  app.footer(fmt::format(
      "'{0} run' is the place to start; '{0} COMMAND --help' explains a command.", command_name()));

  if (argc > 1 && argv[1][0] != '-') {
    argc = take_program_arguments(find_command(app, argv[1]), argc, argv);
  }
  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) fmt::print("{}", app.help());
  } catch (const CLI::RuntimeError& failure) {
    return static_cast<Status>(failure.get_exit_code());
  } catch (const CLI::Success& request) {
    app.exit(request);
  } catch (const CLI::ParseError& mistake) {
    throw Error(explain(mistake, app));
  }
  return Status::ok;
}

}  // namespace lab
