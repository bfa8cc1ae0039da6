#include "course_copy.hpp"

#include <regex>

#include "support/text.hpp"

namespace lab::lessons {

CourseCopy::CourseCopy() {
  const std::regex editable(R"(\d\d_.*|common)");
  const std::regex read_only("cmake|docs|tests|tools");
  for (const fs::directory_entry& entry : fs::directory_iterator(LAB_SOURCE_DIR)) {
    const std::string name = entry.path().filename().string();
    const fs::path copy = folder_.path() / name;
    // Not recursive, which leaves out the exercises and any build folder.
    if (std::regex_match(name, editable)) fs::copy(entry.path(), copy);
    for (const char* sources : {"files", "hopper"}) {
      if (fs::exists(copy) && fs::is_directory(entry.path() / sources))
        fs::copy(entry.path() / sources, copy / sources);
    }
    if (std::regex_match(name, read_only)) fs::create_directory_symlink(entry.path(), copy);
  }
  fs::create_symlink(LAB_BIN_DIR "/cuda-lab", folder_.path() / "lab");
}

void CourseCopy::edit(const fs::path& file, const Lines& diff) const {
  const fs::path path = folder_.path() / file;
  write_file(path, join(apply_edit(diff, split_lines(read_file(path))), "\n") + '\n');
}

ProcessResult CourseCopy::run(const std::string& script) const {
  Command shell({"sh", "-c", script}, Streams::merge);
  shell.folder = folder_.path();
  shell.environment = {{"CUDA_LAB_COURSE", folder_.path().string()}, {"CUDA_LAB_NAME", "./lab"}};
  return run_process(shell);
}

}  // namespace lab::lessons
