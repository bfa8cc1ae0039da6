// Fits text to a terminal's width. The text may hold the codes of styled(), which take no room.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace lab {

using Lines = std::vector<std::string>;

void append(Lines& lines, const Lines& more);

// Of one line, in columns.
std::size_t width_of(std::string_view line);

// The part of the line that lies in these columns.
std::string columns_from(std::string_view line, std::size_t first, std::size_t count);

// Breaks each line between words, and inside a word only if that is wider than a line. The later
// parts of a line are indented as its first is, and by `hang` more.
Lines wrap(std::string_view text, std::size_t width, std::size_t hang = 0);

}  // namespace lab
