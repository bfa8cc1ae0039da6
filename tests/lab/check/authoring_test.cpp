// An author's mistakes are caught, and private exercises are found.
#include "course/catalogue.hpp"
#include "fixtures.hpp"

namespace lab::testing {
namespace {

struct Mistake {
  const char* file;
  Edits edits;
  const char* message;
};

void require_caught(const Mistake& mistake, int status) {
  const SmallCourse course;
  course.edit(fs::path(saxpy) / mistake.file, mistake.edits);
  const ProcessResult result = course.lab({"prove", "saxpy"});
  CHECK_THAT(result.out, ContainsSubstring(mistake.message));
  CHECK(result.exit_code == status);
}

}  // namespace

TEST_CASE("a faulty manifest is refused with its place") {
  require_caught(
      GENERATE(
          Mistake{"exercise.toml", {{"format = 1", "format = 2"}}, "this is format 2"},
          Mistake{"exercise.toml",
                  {{"hints", "hinst"}},
                  "exercise.toml:5: there is no key 'hinst'. Did you mean 'hints'?"},
          Mistake{"exercise.toml", {{"title = \"", "title = "}}, "exercise.toml:2: "},
          Mistake{"exercise.toml",
                  {{"order = ", "order = true #"}},
                  "exercise.toml:3: expected a whole number"},
          Mistake{"exercise.toml",
                  {{"no elements", "no element"}},
                  "check.cu has no case 'no element, then some'"},
          Mistake{"exercise.toml", {{"order = ", "capability = 80\norder = "}}, "such as 8.0"},
          Mistake{"check.cu", {{"CHECK_CASE", "CASE"}}, "no line starts with CHECK_CASE"},
          Mistake{"check.cu", {{"expect_near", "expect_nothing"}}, "check.cu does not compile"},
          Mistake{"solution.cu", {{"if (i < n) ", "if (n > i) "}}, "once, but holds it nowhere"}),
      2);
}

TEST_CASE("the proof fails for an unsound exercise") {
  const SmallCourse course;
  const fs::path folder = saxpy;
  course.edit(folder / "wrong.toml",
              {{"out_of_bounds", "global_race"}, {"\"empty_launch\"", "\"missing_guard\""}});
  course.edit(folder / "check.cu", {{"try_length(1024", "try_length(8"},
                                    {"harness::long_length", "8"},
                                    {"try_length(n)", "try_length(n % 512)"}});
  write_file(course.root() / folder / "starter.cu", solution_of(saxpy));

  const ProcessResult result = course.lab({"prove", "saxpy"});
  CHECK(result.exit_code == 1);
  for (const std::string claim :
       {"the starter compiles and fails", "the check is large enough", "the wrong answer no_guard",
        "the wrong answer launches_nothing"}) {
    CHECK_THAT(result.out, ContainsSubstring("FALSE  " + claim));
  }
  CHECK_THAT(result.out, ContainsSubstring("true   the solution passes"));
}

TEST_CASE("a bound on an unknown count is the checker's failure, and not the answer's") {
  const SmallCourse course;
  course.edit(fs::path(saxpy) / "check.cu",
              {{"trial.expect_near", "trial.expect_at_most(\"sektors\", 1); trial.expect_near"}});
  const ProcessResult result =
      course.lab({"check", "saxpy", "--file", fs::path(saxpy) / "solution.cu"});
  CHECK(result.exit_code == 2);
  CHECK_THAT(result.out, ContainsSubstring("'sektors'"));
}

TEST_CASE("private exercises join the catalogue under names of their own") {
  const SmallCourse course;
  const TempFolder elsewhere;
  const fs::path mine = elsewhere.path() / "mine";
  fs::copy(course.root() / saxpy, mine);
  CHECK_THROWS_WITH(load_exercise(mine), ContainsSubstring("'stage' is missing"));

  course.edit(mine / "exercise.toml", {{"order = ", "stage = \"02_vector_add\"\norder = 9"}});
  const Catalogue catalogue(course.root(), {elsewhere.path()});
  REQUIRE(catalogue.exercises().size() == 3);
  CHECK(catalogue.exercises()[1].folder == mine);
  CHECK(catalogue.find("MINE").cases ==
        std::vector<std::string>{"whole blocks", "awkward lengths", "no elements, then some"});

  fs::rename(mine, elsewhere.path() / "saxpy");
  CHECK_THROWS_WITH(Catalogue(course.root(), {elsewhere.path()}),
                    ContainsSubstring("two exercises are named 'saxpy'"));
}

}  // namespace lab::testing
