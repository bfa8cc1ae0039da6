// The student's commands on a terminal.
#include "markup/wrap.hpp"
#include "pseudo_terminal.hpp"

namespace lab::testing {
namespace {

constexpr const char* second_screen_ends = "\033[?25h\033[?1049l";

}  // namespace

TEST_CASE("watch has a key for the hints, the profile, the list and the next exercise") {
  const SmallCourse course;
  PseudoTerminal terminal(course, R"(NO_COLOR=1 "$lab" watch --sim; echo "status $?")", 80);
  terminal.read_until("Write the kernel");
  CHECK_THAT(terminal.read_until("0/2 solved"), !ContainsSubstring("\033[0m"));
  terminal.type("h");
  terminal.read_until("Hint 1 of 3");
  terminal.type("th");
  CHECK_THAT(terminal.read_until("Hint 1 of 3"), !ContainsSubstring("Hint 2"));
  terminal.type("h");
  terminal.read_until("Hint 2 of 3");

  write_file(course.root() / "work/saxpy.cu", "not C++");
  terminal.read_until("work/saxpy.cu:1:");
  write_file(course.root() / "work/saxpy.cu", solution_of(saxpy));
  terminal.read_until("saxpy passed");
  terminal.read_until("1/2 solved");
  terminal.type("p");
  terminal.read_until("saxpy_kernel<<<");
  terminal.type("n");
  terminal.read_until("Task  work/return_the_error.cu");
  terminal.type("l\033[A");
  terminal.read_until("> solved   saxpy");
  terminal.type("\r");
  terminal.read_until("Task  work/saxpy.cu");
  terminal.type("q");
  CHECK_THAT(terminal.read_until("status 0"), ContainsSubstring("1 of 2 solved."));
}

TEST_CASE("watch wraps again when the terminal is resized") {
  const SmallCourse course;
  PseudoTerminal terminal(course, R"("$lab" watch --sim)", 160);
  terminal.read_until("is the first routine of every linear algebra library.");
  terminal.resize(40);
  terminal.read_until("\033[2Ky\", is the first routine of every linear\033[");
}

TEST_CASE("watch hands the terminal back, even in the middle of a check") {
  const std::string key = GENERATE("q", "\003");
  const SmallCourse course;
  write_file(course.root() / "work/saxpy.cu",
             "#include <unistd.h>\n#include <cstddef>\n"
             "void saxpy(float, const float*, float*, std::size_t) { pause(); }\n");
  PseudoTerminal terminal(course, R"(trap : INT; "$lab" watch --sim; echo "status $?"; read _)",
                          80);
  terminal.read_until("Checking...");
  CHECK_FALSE(terminal.echoes_lines());
  terminal.type(key);
  CHECK_THAT(terminal.read_until(key == "q" ? "status 0" : "status 130"),
             ContainsSubstring(second_screen_ends));
  CHECK(terminal.echoes_lines());
}

TEST_CASE("watch hands the terminal back at Ctrl-Z, and takes it again after fg") {
  const SmallCourse course;
  PseudoTerminal terminal(course, R"("$lab" watch --sim; echo stopped; read _; fg)", 80);
  terminal.read_until("0/2 solved");
  terminal.type("\032");
  CHECK_THAT(terminal.read_until("stopped"), ContainsSubstring(second_screen_ends));
  CHECK(terminal.echoes_lines());
  terminal.type("\n");
  terminal.read_until("Write the kernel");
  CHECK_FALSE(terminal.echoes_lines());
}

TEST_CASE("start and hint fit the terminal, and a hint's C++ is not taken for markup") {
  const SmallCourse course;
  course.edit(fs::path(saxpy) / "exercise.toml", {{"Each thread needs", "__shared__ *a*b <T>"}});
  PseudoTerminal terminal(course, R"("$lab" start; "$lab" hint)", 40);
  const std::string shown = terminal.read_until("Ask again");
  CHECK_THAT(shown, ContainsSubstring("SAXPY") && ContainsSubstring("__shared__ *a*b <T>"));
  for (const std::string& line : split_lines(shown)) CHECK(width_of(line) <= 40);
}

TEST_CASE("an exercise's text sends the terminal no code") {
  const SmallCourse course;
  const std::string code = "\\u001b]0;";
  course.edit(fs::path(saxpy) / "task.md", {{"Write the", "\033]0; &#27;]0;"}});
  course.edit(fs::path(saxpy) / "exercise.toml",
              {{"Write a", code}, {"Each thread", code}, {"A grid that is", code}});
  write_file(course.root() / "work/saxpy.cu", edited(solution_of(saxpy), {{"if (i < n) ", ""}}));
  PseudoTerminal terminal(
      course, R"(for word in list start hint check; do "$lab" $word; done; "$lab" watch --sim)",
      80);
  std::string shown = terminal.read_until("cases pass.");
  terminal.type("vhl");
  shown += terminal.read_until("press Enter");
  CHECK_THAT(shown, ContainsSubstring("Likely cause: ?]0;") && !ContainsSubstring("\033]"));
}

}  // namespace lab::testing
