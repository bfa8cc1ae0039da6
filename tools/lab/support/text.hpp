// Boost has some of these, but a machine with a GPU may lack Boost and must still run the stages.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lab {

bool starts_with(std::string_view text, std::string_view prefix);
bool ends_with(std::string_view text, std::string_view suffix);
bool contains(std::string_view text, std::string_view part);

std::string trim(std::string_view text);

// Changes ASCII letters only.
std::string to_lower(std::string_view text);

// Lines without their "\n" or "\r\n".
std::vector<std::string> split_lines(std::string_view text);

std::string join(const std::vector<std::string>& parts, std::string_view separator);

// "1 stage", "2 stages".
std::string count_of(std::size_t count, std::string_view noun);

// Safe between tags and in quoted attributes, of HTML and of SVG.
std::string escape_html(std::string_view text);

// The candidate that `name` is most likely a misspelling of, if any is near.
std::optional<std::string> nearest_name(std::string_view name,
                                        const std::vector<std::string>& candidates);

// " Did you mean 'NAME'?", or nothing.
std::string did_you_mean(std::string_view name, const std::vector<std::string>& candidates);

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

}  // namespace lab
