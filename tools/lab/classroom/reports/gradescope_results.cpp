#include "classroom/reports/gradescope_results.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "classroom/reports/feedback.hpp"

namespace lab {
namespace {

using Json = nlohmann::json;

Json test_of(const Assignment& assignment, std::size_t index, const Result& result) {
  const auto& [name, points] = assignment.exercises[index];
  return {{"name", name},
          {"score", exercise_score(assignment, index, result).value_or(0)},
          {"max_score", points},
          {"status", result.outcome == AnswerOutcome::passed ? "passed" : "failed"},
          {"output", exercise_feedback(name, result)},
          {"output_format", "text"},
          {"visibility", "visible"}};
}

}  // namespace

std::string gradescope_results(const Assignment& assignment, const StudentResults& student,
                               double seconds) {
  // Any format but "text" would render a student's output as HTML.
  Json results = {{"execution_time", std::lround(seconds)},
                  {"output_format", "text"},
                  {"test_output_format", "text"},
                  {"visibility", "visible"},
                  {"stdout_visibility", "hidden"}};
  if (const auto total = total_score(assignment, student)) {
    results["score"] = *total;
    results["output"] = "Checked on the simulator.\n" + ungraded_files(student.submission);
    for (std::size_t index = 0; index < student.results.size(); ++index) {
      results["tests"].push_back(test_of(assignment, index, student.results[index]));
    }
  } else {
    results["output"] = student_feedback(assignment, student);
  }
  return results.dump(2) + "\n";
}

}  // namespace lab
