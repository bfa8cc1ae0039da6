#include "input.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <stdexcept>

namespace files {
namespace {

namespace fs = std::filesystem;

bool starts_with(const std::string& text, const std::string& start) {
  return text.compare(0, start.size(), start) == 0;
}

void require_file(const Path& file) {
  const Path folder = file.has_parent_path() ? file.parent_path() : ".";
  std::error_code error;
  const fs::file_status place = fs::status(folder, error);
  if (place.type() == fs::file_type::not_found) reject(folder, "there is no such folder");
  if (error) reject(folder, "cannot be read: " + error.message());
  if (!fs::is_directory(place)) reject(folder, "is a file; name the model's folder");

  const fs::file_status status = fs::status(file, error);
  if (status.type() == fs::file_type::not_found) reject(file, "there is no such file");
  if (error) reject(file, "cannot be read: " + error.message());
  if (!fs::is_regular_file(status)) reject(file, "is not an ordinary file");
}

void require_download(const Path& file, const std::string& start) {
  if (start.empty()) reject(file, "is empty; download it again");
  if (starts_with(start, "version https://git-lfs")) {
    reject(file, "is a git-lfs pointer, not the file itself; run 'git lfs pull', or download it");
  }
  const std::string text = start.substr(std::min(start.find_first_not_of(" \r\n"), start.size()));
  for (const char* tag : {"<!DOCTYPE", "<!doctype", "<html", "<HTML"}) {
    if (starts_with(text, tag)) reject(file, "is a web page, not the file; download it again");
  }
}

}  // namespace

void reject(const Path& file, const std::string& cause) {
  std::string line = file.string() + ": " + cause;
  const auto is_control = [](unsigned char byte) { return byte < ' '; };
  std::replace_if(line.begin(), line.end(), is_control, '?');
  throw std::runtime_error(line);
}

std::string quote(const std::string& text) {
  constexpr std::size_t longest = 60;
  return '"' + text.substr(0, longest) + (text.size() > longest ? "...\"" : "\"");
}

std::ifstream open(const Path& file) {
  require_file(file);
  std::ifstream stream(file, std::ios::binary);
  if (!stream) reject(file, std::string("cannot be read: ") + std::strerror(errno));

  std::string start(64, '\0');
  start.resize(stream.read(start.data(), start.size()).gcount());
  require_download(file, start);
  stream.clear();
  stream.seekg(0);
  return stream;
}

std::string read_text(const Path& file) {
  std::ifstream stream = open(file);
  const std::size_t size = fs::file_size(file);
  if (size > longest_text) reject(file, "is far too large, at " + std::to_string(size) + " bytes");
  std::string text(size, '\0');
  if (!stream.read(text.data(), size)) reject(file, "cannot be read to its end");

  const std::string byte_order_mark = "\xEF\xBB\xBF";
  if (starts_with(text, byte_order_mark)) text.erase(0, byte_order_mark.size());
  return text;
}

}  // namespace files
