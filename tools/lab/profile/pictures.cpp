#include "profile/pictures.hpp"

#include <fmt/format.h>

#include <vector>

#include "build/locations.hpp"
#include "build/report.hpp"
#include "profile/counted_run.hpp"
#include "profile/lesson_picture.hpp"
#include "report/parse.hpp"
#include "support/parallel.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

std::string draw_picture(const Stage& stage, const PictureOrder& order) {
  RunOptions options;
  options.arguments = order.arguments;
  options.checks = false;  // a stage may show a mistake on purpose
  const CountedRun run = run_counted({stage.name, stage.sources, true}, options, Streams::merge);
  if (run.outcome.status != Status::ok) {
    fmt::print(stderr, "{}\n", trim(run.outcome.messages));
    throw Error(fmt::format("its stage {}.", run.outcome.failure));
  }
  const Report report = parse_report(run.report);
  std::vector<Panel> panels;
  panels.reserve(order.panels.size());
  for (const std::string& panel : order.panels) panels.push_back(draw_panel(panel, report));
  return svg_file(panels);
}

std::vector<std::string> draw_pictures(const std::vector<Stage>& stages) {
  std::vector<std::string> pictures(stages.size());
  ProgressBar bar("Drawing", stages.size());
  parallel_for(stages.size(), [&](std::size_t i) {
    const fs::path lesson = stages[i].folder / "README.md";
    try {
      pictures[i] = draw_picture(stages[i], read_picture_order(read_file(lesson)));
    } catch (const Error& failure) {
      throw Error(fmt::format("no picture for {}: {}", display_path(lesson), failure.what()),
                  Status::wrong);
    }
    bar.advance(stages[i].name);
  });
  return pictures;
}

// A picture whose comment is gone is an error to report, as nothing would keep it true.
std::vector<Stage> stages_with_pictures(const fs::path& root) {
  std::vector<Stage> stages;
  for (const Stage& stage : list_stages(root)) {
    const fs::path lesson = stage.folder / "README.md";
    const bool asks = fs::exists(lesson) && contains(read_file(lesson), picture_comment_opening);
    if (asks || fs::exists(stage.folder / "picture.svg")) stages.push_back(stage);
  }
  return stages;
}

// Git may have changed the line endings.
bool holds(const fs::path& file, const std::string& picture) {
  return fs::exists(file) && split_lines(read_file(file)) == split_lines(picture);
}

}  // namespace

Status redraw_pictures(bool only_check) {
  choose_backend(Backend::sim);  // a missing simulator is no lesson's fault
  const std::vector<Stage> stages =
      stages_with_pictures(only_check ? course_root() : writable_course_root());
  const std::vector<std::string> pictures = draw_pictures(stages);
  Status status = Status::ok;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    const fs::path file = stages[i].folder / "picture.svg";
    const char* state = "up to date";
    if (!holds(file, pictures[i])) {
      state = only_check ? "stale" : "redrawn";
      if (only_check) status = Status::wrong;
      if (!only_check) write_file(file, pictures[i]);
    }
    fmt::print("  {:<10}  {}\n", state, display_path(file));
  }
  if (status != Status::ok) fmt::print("'{} pictures' redraws them.\n", command_name());
  return status;
}

}  // namespace lab
