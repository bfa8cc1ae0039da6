// The running program as the loader laid it out.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sites.hpp"

namespace cudasim {

// To be called once a module has joined the program.
void note_loaded_code();

// Literals, constant tables and vtables, of which nvcc gives the device its own copy.
bool is_read_only_data(std::uintptr_t address);

// Global and static variables.
bool is_static_data(std::uintptr_t address);

// The program's own code, as opposed to the simulator's or the C++ library's.
bool is_program_code(std::uintptr_t pc);

// Innermost first: there are several where functions were inlined.
std::vector<SourceLine> source_lines(std::uintptr_t pc);

struct LinkerSymbol {
  std::string mangled_name;
  std::uintptr_t address = 0;
  std::size_t bytes = 0;

  std::string name() const;
};

// The function or variable that holds an address; nameless if there is none.
LinkerSymbol linker_symbol(std::uintptr_t address);

}  // namespace cudasim
