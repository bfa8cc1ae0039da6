// A temporary folder in which to run commands beside fake tools.
#pragma once

#include <string>
#include <vector>

#include "support/environment.hpp"
#include "support/files.hpp"
#include "support/run_lab.hpp"

namespace lab::testing {

class Sandpit {
 public:
  Sandpit() {
    fs::create_directory(folder);
    how.folder = folder;
    how.environment["PATH"] = tools.string() + ":" + environment_variable("PATH").value();
  }

  void write(const fs::path& name, const std::string& text) const {
    write_file(folder / name, text);
  }
  [[nodiscard]] std::string read(const fs::path& name) const { return read_file(folder / name); }

  // Puts a shell script on PATH, ahead of any real program of that name.
  void fake(const std::string& name, const std::string& script) const {
    write_file(tools / name, "#!/bin/sh\n" + script + "\n");
    fs::permissions(tools / name, fs::perms::owner_all);
  }

  [[nodiscard]] ProcessResult lab(const std::vector<std::string>& arguments) const {
    return run_lab(arguments, how);
  }

  [[nodiscard]] ProcessResult shell(const std::string& script) const {
    Command command = how;
    command.argv = {"bash", "-c", script};
    return run_process(command);
  }

  const TempFolder temporary;
  const fs::path folder = temporary.path() / "mes cours d'été";
  const fs::path tools = temporary.path() / "bin";
  Command how;
};

}  // namespace lab::testing
