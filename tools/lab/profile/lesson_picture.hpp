// A lesson asks for its picture in a comment:  <!-- picture: PANEL... -- ARGS -->
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "build/report.hpp"
#include "support/svg.hpp"

namespace lab {

constexpr std::string_view picture_comment_opening = "<!-- picture:";

struct PictureOrder {
  std::vector<std::string> panels;
  std::vector<std::string> arguments;  // for the stage's run
};

// Both throw an Error that says what is wrong with the comment.
PictureOrder read_picture_order(std::string_view lesson);
Panel draw_panel(const std::string& panel, const Report& report);

}  // namespace lab
