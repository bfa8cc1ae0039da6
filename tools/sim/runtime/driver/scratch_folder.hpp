// A temporary folder for the compiler's input and output.
#pragma once

#include <string>

namespace cudasim {

class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string operator/(const std::string& name) const { return path_ + "/" + name; }

  // Returns the file's path. A failure shows in the compiler's messages.
  std::string write(const std::string& name, const std::string& text) const;

  // Empty if there is no such file.
  std::string read(const std::string& name) const;

 private:
  std::string path_;
};

}  // namespace cudasim
