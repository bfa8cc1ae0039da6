#include "driver/scratch_folder.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "base/settings.hpp"

namespace cudasim {

ScratchFolder::ScratchFolder() {
  std::error_code absent;
  path_ = std::filesystem::absolute(std::filesystem::temp_directory_path(absent) / "cudasim-XXXXXX",
                                    absent);
  if (mkdtemp(path_.data()) == nullptr)
    give_up("NVRTC needs a temporary folder, and cannot make one");
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::write(const std::string& name, const std::string& text) const {
  const std::filesystem::path file = *this / name;
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  std::ofstream(file, std::ios::binary) << text;
  return file;
}

std::string ScratchFolder::read(const std::string& name) const {
  std::ostringstream text;
  text << std::ifstream(*this / name, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace cudasim
