#pragma once

#include <string>

#include "classroom/grading/result.hpp"

namespace lab {

// Gradescope's results.json, with one test for each exercise. If the grader failed it holds no
// score at all, which Gradescope shows as the autograder's failure and not as a zero.
std::string gradescope_results(const Assignment& assignment, const StudentResults& student,
                               double seconds);

}  // namespace lab
