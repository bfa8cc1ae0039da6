// The shapes that the profile's and the benchmark's pictures are made of. Their looks are CSS
// classes, for a light and a dark page.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lab {

constexpr double picture_width = 800;
constexpr double picture_margin = 16;

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  [[nodiscard]] double centre() const { return x + width / 2; }
  [[nodiscard]] double middle() const { return y + height / 2; }
  [[nodiscard]] double right() const { return x + width; }
  [[nodiscard]] double bottom() const { return y + height; }
};

// One drawing under a title and a caption. It is as tall as what is drawn on it.
class Panel {
 public:
  static constexpr double top = 56;  // of the room below the caption

  Panel(const std::string& title, const std::string& caption, double width = picture_width);

  void box(const Box& box, std::string_view look);
  void text(Point baseline, std::string_view words, std::string_view look);
  void line(Point from, Point to, std::string_view look);

  // Leaves and arrives heading right.
  void arrow(Point from, Point to);

  // A row that explains looks, below all that has been drawn.
  struct Key {
    std::string look;
    std::string meaning;
  };
  void legend(const std::vector<Key>& keys);

  [[nodiscard]] double width() const { return width_; }
  [[nodiscard]] double height() const { return bottom_ + picture_margin; }
  [[nodiscard]] const std::string& description() const { return description_; }
  [[nodiscard]] const std::string& markup() const { return markup_; }

 private:
  std::string description_;
  std::string markup_;
  double width_;
  double bottom_ = 0;
};

extern const std::string_view picture_style;

// The panels, one below the other: as a file, or as an element of a page that has picture_style.
// `more_style` adds looks that only this file needs.
std::string svg_file(const std::vector<Panel>& panels, std::string_view more_style = {});
std::string svg_element(const std::vector<Panel>& panels);

}  // namespace lab
