#include <cstdio>
#include <exception>

#include "cli/command.hpp"
#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "support/terminal.hpp"

int main(int argc, char** argv) {
  // Keeps our two streams, and those of child processes, in order when they share a pipe.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  try {
    return static_cast<int>(lab::run_command_line(argc, argv, lab::add_all_commands));
  } catch (const lab::Interrupted& interrupted) {
    lab::die_of(interrupted);
  } catch (const lab::Error& error) {
    lab::print_error(error.what());
    return static_cast<int>(error.status());
  } catch (const std::exception& error) {
    lab::print_error(error.what());
    return static_cast<int>(lab::Status::unusable);
  }
}
