#include "classroom/compare/speed.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "classroom/grading/digest.hpp"
#include "support/files.hpp"
#include "support/terminal.hpp"
#include "support/unicode.hpp"

namespace lab {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Timing, status, answer_ms, solution_ms, details, trial)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Speed, timing, measured_on)

namespace {

constexpr int speed_format = 1;

// A time holds for as long as the check, the solution, the seed and the answer stay the same.
std::string record_name(std::string inputs, const SubmittedFile& answer) {
  inputs += answer.source;
  for (const auto& [name, text] : answer.companions) inputs += '\0' + name + '\0' + text;
  return digest_of(inputs) + ".json";
}

// A record that is damaged or in another format counts as absent.
std::optional<Speed> stored_speed(const fs::path& record) {
  if (!fs::exists(record)) return std::nullopt;
  try {
    const auto stored = nlohmann::json::parse(read_file(record));
    if (stored.at("format") != speed_format) return std::nullopt;
    return stored.at("speed").get<Speed>();
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

Timing time_answer(GpuTimer& timer, const Exercise& exercise, const SubmittedFile& answer,
                   std::uint64_t seed) {
  const TempFolder folder;
  Timing timing =
      timer.time(write_answer(folder.path(), exercise, answer.source, answer.companions), seed);
  timing.details = plain_text(timing.details);
  timing.trial = plain_text(timing.trial);
  return timing;
}

void time_exercise(const ClassResults& graded, const Exercise& exercise, std::size_t index,
                   const fs::path& store, const std::optional<Stopwatch>& stopwatch,
                   Speeds& speeds) {
  const std::uint64_t seed = graded.assignment.seed;
  const std::string inputs =
      fmt::format("{}\n{}{}", seed, read_file(exercise.check()), read_file(exercise.solution()));
  std::optional<GpuTimer> timer;
  if (stopwatch) timer.emplace(exercise, stopwatch->sandbox, stopwatch->backend);
  const std::string measured_on = stopwatch ? describe_backend(stopwatch->backend) : "";

  ProgressBar progress("Timing " + exercise.name, graded.students.size());
  for (std::size_t place = 0; place < graded.students.size(); ++place, progress.advance()) {
    const StudentResults& student = graded.students[place];
    if (student.results[index].outcome != AnswerOutcome::passed) continue;
    const auto& answer = student.submission.answers.at(graded.assignment.exercises[index].name);
    const fs::path record = store / record_name(inputs, answer);
    auto speed = stored_speed(record);
    if (!speed && timer) {
      speed = Speed{time_answer(*timer, exercise, answer, seed), measured_on};
      if (speed->timing.status != TimingStatus::checker_failure) {
        write_file(record, nlohmann::json{{"format", speed_format}, {"speed", *speed}}.dump());
      }
    }
    if (speed) speeds[{place, index}] = *speed;
  }
}

}  // namespace

Speeds time_class(const ClassResults& graded, const std::vector<Exercise>& exercises,
                  const fs::path& store, const std::optional<Stopwatch>& stopwatch) {
  Speeds speeds;
  if (!stopwatch && !fs::exists(store)) return speeds;
  for (std::size_t index = 0; index < exercises.size(); ++index) {
    const Exercise& exercise = exercises[index];
    if (!has_timing_trial(exercise) || !fs::exists(exercise.solution())) continue;
    time_exercise(graded, exercise, index, store, stopwatch, speeds);
  }
  return speeds;
}

}  // namespace lab
