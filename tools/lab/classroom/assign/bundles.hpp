// The files that leave the instructor's hands. None holds a solution or a wrong answer.
#pragma once

#include <vector>

#include "classroom/assignment.hpp"
#include "classroom/submissions/archive.hpp"

namespace lab {

using Bundle = std::vector<PackedFile>;

// STAGE/exercises/NAME, with the files that checking needs.
Bundle checks_bundle(const std::vector<Exercise>& exercises);

// A small course of its own: the tools' sources, the exercises and their stages.
Bundle handout_bundle(const Assignment& assignment, const std::vector<Exercise>& exercises);

// setup.sh, run_autograder, the tools' sources and the assignment.
Bundle autograder_bundle(const Assignment& assignment, const std::vector<Exercise>& exercises);

Bundle inside(const std::string& folder, Bundle bundle);

void append(Bundle& bundle, const Bundle& more);

// Where an exercise lies in a bundle.
std::filesystem::path place_of(const Exercise& exercise);

}  // namespace lab
