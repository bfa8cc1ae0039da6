// The text that findings quote: a file's, or what the program gave to NVRTC.
#pragma once

#include <string>

namespace cudasim {

// Returns the name under which findings know the text. It is `name`, with a number behind it if a
// file or an earlier source has that name and another text.
std::string remember_source(const std::string& name, const std::string& text);

// By its absolute path. Empty if the file is gone.
std::string source_text(const std::string& path);

}  // namespace cudasim
