#pragma once

#include <filesystem>
#include <string>

namespace lab {

struct Answer {
  std::filesystem::path file;
  std::string shown_as;  // what messages call the file; empty for its path
};

}  // namespace lab
