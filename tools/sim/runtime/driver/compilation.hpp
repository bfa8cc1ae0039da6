// Runs the simulator's compiler on source text that the program holds.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace cudasim {

struct KernelSource {
  std::string name;  // for messages and findings; no such file need exist
  std::string text;
  std::map<std::string, std::string> headers;  // by name
  std::vector<std::string> name_expressions;
};

struct Compilation {
  std::string log;
  std::string image;                       // empty if the source is wrong
  std::vector<std::string> lowered_names;  // one for each name expression
};

// Ends the program if the source uses what is not simulated.
Compilation compile_module(const KernelSource& source, const std::vector<std::string>& options);

}  // namespace cudasim
