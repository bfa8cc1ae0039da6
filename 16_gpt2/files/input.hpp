// Opens a model's files, and says in one line what is wrong with one.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace files {

using Path = std::filesystem::path;

// Throws a std::runtime_error that reads "FILE: CAUSE".
[[noreturn]] void reject(const Path& file, const std::string& cause);

// Text from a file, in quotation marks, and cut short enough for a message.
std::string quote(const std::string& text);

// Rejects a file that is missing, and what a failed download leaves in its place.
std::ifstream open(const Path& file);

// The whole file, without the byte order mark that some editors add.
std::string read_text(const Path& file);

// GPT-2's longest text, the vocabulary, has 1 MB.
constexpr std::size_t longest_text = 32 << 20;

}  // namespace files
