#pragma once

#include <string>

#include "classroom/grading/result.hpp"

namespace lab {

// One row per student, with the total and each exercise's score and status.
std::string grades_csv(const ClassResults& graded);

}  // namespace lab
