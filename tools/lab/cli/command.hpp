// What the commands share on top of CLI11. Its header is slow to compile, so each part includes it
// in the one file that declares the part's options.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "build/backend.hpp"
#include "support/error.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace lab {

// The heading under which --help lists a command.
enum class Audience { everyone, student, instructor, setup };

// Adds a command whose `action` runs after parsing and gives the exit status.
// Values that options are bound to must outlive this call: keep them in a shared_ptr.
CLI::App& add_command(CLI::App& app, Audience audience, const std::string& name,
                      const std::string& summary, std::function<Status()> action);

// Adds --gpu and --sim.
void add_backend_flags(CLI::App& command, BackendChoice& choice);

// Lets the command end with "-- ARGS", which reach `arguments` exactly as they were typed.
// (As an option of CLI11's, "[1,2]" would be split in two.)
void add_program_arguments(CLI::App& command, std::vector<std::string>& arguments);

// Stands in for a command that was built without a library, and says what to install.
void add_unavailable_command(CLI::App& app, const std::string& name, const std::string& packages);

// Adds the commands of every part. Generated from parts.cpp.in.
void add_all_commands(CLI::App& app);

// Parses the arguments and runs the command that they name.
Status run_command_line(int argc, char** argv, void (*add_commands)(CLI::App&));

}  // namespace lab
