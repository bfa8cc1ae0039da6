// Timing a right answer beside the solution.
#include "check/gpu_timing.hpp"

#include "edited_answer.hpp"

namespace lab::testing {

TEST_CASE("an answer is timed beside the solution, or gets the reason why not") {
  const SmallCourse course;
  course.edit(fs::path(saxpy) / "check.cu", {{"1 << 24", "2000"}});
  const Exercise exercise = load_exercise(course.root() / saxpy);
  GpuTimer timer(exercise, {}, Backend::sim);
  const EditedAnswer right(saxpy, {{"= 256", "= 128"}});

  const Timing timing = timer.time(right.answer(), 1);
  CAPTURE(timing.details);
  REQUIRE(timing.status == TimingStatus::timed);
  CHECK(timing.answer_ms > 0);
  CHECK(timing.solution_ms > 0);
  CHECK_THAT(describe(timing), ContainsSubstring("With n = 2000, your answer takes"));

  const Timing wrong = timer.time(EditedAnswer(saxpy, {{"i < n", "i < 1999"}}).answer(), 1);
  CHECK(wrong.status == TimingStatus::answer_failed);
  CHECK_THAT(wrong.details, ContainsSubstring("With n = 2000: y[1999]"));

  fs::remove(exercise.solution());
  const Timing alone = GpuTimer(exercise, {}, Backend::sim).time(right.answer(), 1);
  CHECK(alone.status == TimingStatus::no_solution);
  CHECK(alone.answer_ms > 0);

  CHECK(GpuTimer(exercise_at(return_the_error)).time(right.answer(), 1).status ==
        TimingStatus::no_timing_trial);
}

TEST_CASE("each repeat of a timed step of the model finds the cursor where it was put") {
  const Exercise exercise = exercise_at("16_gpt2/exercises/attend_cached");
  const Timing timing = GpuTimer(exercise, {}, Backend::sim).time({exercise.solution(), ""}, 1);
  CAPTURE(timing.details);
  CHECK(timing.status == TimingStatus::timed);
}

}  // namespace lab::testing
