#include "check/watch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "check/background_check.hpp"
#include "check/reading.hpp"
#include "check/saves.hpp"
#include "check/watch_frame.hpp"
#include "check/watch_pages.hpp"

namespace lab {
namespace {

class Watch {
 public:
  Watch(Desk& desk, const Exercise& first, const CheckOptions& options)
      : desk_(desk),
        exercises_(desk.catalogue.exercises()),
        options_(options),
        has_gpu_(choose_backend(options.backend) == Backend::gpu) {
    open(first);
  }

  void run() {
    TerminalSize drawn_size;
    for (bool has_changed = true; !is_over_;) {
      const TerminalSize size = terminal_size(stdout);
      if (has_changed || size.width != drawn_size.width || size.height != drawn_size.height) {
        rows_ = frame_.rows(content(size.width), size);
        drawn_size = size;
      }
      screen_.draw(rows_);
      const std::optional<Key> key = screen_.read_key(Saves::interval);
      if (key) press(*key);
      has_changed = follow_answer() || key;
    }
  }

 private:
  enum class View : std::uint8_t { task, verdict, hints, profile, list };

  void open(const Exercise& exercise) {
    exercise_ = chosen_ = &exercise;
    desk_.workbook.start(exercise);
    check();
    show(View::task);
  }

  // A check that is still running is of an older save, and is stopped.
  void check() {
    const fs::path file = desk_.workbook.copy_of(*exercise_);
    saves_.emplace(*exercise_, file);
    check_.emplace(*exercise_, file, options_, has_gpu_);
    // Someone who is tuning a kernel wants its new counts.
    show(view_ == View::profile ? View::profile : View::verdict);
  }

  void show(View view) {
    view_ = view;
    frame_.rewind();
  }

  // Returns whether there is anything new to show.
  bool follow_answer() {
    if (saves_->has_new_one()) {
      check();
      return true;
    }
    if (!check_->collect()) return false;
    desk_.workbook.set_solved(*exercise_, check_->verdict()->status == VerdictStatus::passed);
    return true;
  }

  void press(Key key) {
    if (view_ == View::list && press_in_list(key)) return;
    // clang-format off
    switch (static_cast<int>(key)) {
      case 'h': show_hints();                           break;
      case 't': show(View::task);                       break;
      case 'v': show(View::verdict);                    break;
      case 'p': show(View::profile);                    break;
      case 'l': chosen_ = exercise_; show(View::list);  break;
      case 'c': check();                                break;
      case 'n': open_next();                            break;
      case 'q': is_over_ = true;                        break;
      case ' ': frame_.scroll(Key::page_down);          break;
      default:  frame_.scroll(key);
    }
    // clang-format on
  }

  // Returns whether the list had a use for the key.
  bool press_in_list(Key key) {
    constexpr std::ptrdiff_t leap = 10;
    const auto count = static_cast<std::ptrdiff_t>(exercises_.size());
    const std::map<Key, std::ptrdiff_t> steps = {{Key::up, -1},         {Key::down, 1},
                                                 {Key::page_up, -leap}, {Key::page_down, leap},
                                                 {Key::home, -count},   {Key::end, count}};
    if (const auto step = steps.find(key); step != steps.end()) {
      const std::ptrdiff_t index = chosen_ - exercises_.data() + step->second;
      chosen_ = &exercises_[std::clamp<std::ptrdiff_t>(index, 0, count - 1)];
      return true;
    }
    if (key != Key{'\n'}) return false;
    open(*chosen_);
    return true;
  }

  // Coming back to the hints gives none away.
  void show_hints() {
    if (view_ == View::hints || desk_.workbook.hints_seen(*exercise_) == 0) {
      desk_.workbook.reveal_hint(*exercise_);
    }
    show(View::hints);
  }

  // The next unsolved one, so that n also skips an exercise. After the last comes the first.
  void open_next() {
    const auto here = static_cast<std::size_t>(exercise_ - exercises_.data());
    for (std::size_t step = 1; step <= exercises_.size(); ++step) {
      const Exercise& next = exercises_[(here + step) % exercises_.size()];
      if (!desk_.workbook.is_solved(next)) return open(next);
    }
    is_over_ = true;
  }

  [[nodiscard]] WatchContent content(std::size_t width) const {
    constexpr std::array names = {"Task", "Verdict", "Hints", "Profile", "Exercises"};
    WatchContent shown;
    shown.title = fmt::format("{}  {}", styled(names.at(static_cast<int>(view_)), Style::bold),
                              desk_.file_names(*exercise_));
    if (view_ == View::list) {
      ListPage list = list_page(desk_, *chosen_, width);
      shown.page = std::move(list.lines);
      shown.chosen_line = list.chosen_line;
    } else {
      shown.page = page(width);
    }
    shown.status = status();
    shown.solved = desk_.solved_count();
    shown.exercises = exercises_.size();
    for (const std::string_view word :
         {"hint", "task", "verdict", "profile", "list", "check", "next", "quit"}) {
      shown.keys += fmt::format("{}:{} ", styled(word.substr(0, 1), Style::bold), word);
    }
    return shown;
  }

  [[nodiscard]] Lines page(std::size_t width) const {
    if (view_ == View::task) return task_lines(*exercise_, width);
    if (view_ == View::hints) {
      return hints_page(*exercise_, desk_.workbook.hints_seen(*exercise_), width);
    }
    const std::optional<Verdict>& verdict = check_->verdict();
    if (!verdict) return {};
    return view_ == View::profile ? counts_page(*verdict, width) : wrap(check_->text(), width, 2);
  }

  [[nodiscard]] std::string status() const {
    if (view_ == View::list) return "Choose with ↑ and ↓, and press Enter.";
    const std::optional<Verdict>& verdict = check_->verdict();
    if (!verdict) return "Checking...";
    if (verdict->status == VerdictStatus::passed) {
      return styled("Passed.", Style::green) +
             (check_->is_running() ? " Trying it on the GPU..." : " Press n to go on.");
    }
    const std::string failure =
        verdict->status == VerdictStatus::compile_error
            ? "Does not compile."
            : fmt::format("{} of {} cases pass.", verdict->passed_cases(), verdict->cases.size());
    return styled(failure, Style::red) + " Edit, and save.";
  }

  Desk& desk_;
  const std::vector<Exercise>& exercises_;
  const CheckOptions& options_;
  bool has_gpu_;  // asked before the screen opens, since the answer may come with a note
  Screen screen_;
  WatchFrame frame_;
  Lines rows_;
  View view_ = View::task;
  const Exercise* exercise_ = nullptr;
  const Exercise* chosen_ = nullptr;  // in the list
  std::optional<Saves> saves_;
  std::optional<BackgroundCheck> check_;
  bool is_over_ = false;
};

}  // namespace

void watch_on_screen(Desk& desk, const Exercise& first, const CheckOptions& options) {
  Watch(desk, first, options).run();
}

}  // namespace lab
