// Sorts a download into students, and each student's files into exercises.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "classroom/submissions/names.hpp"

namespace lab {

// A file that was not graded, and why.
struct Notice {
  std::string file;
  std::string reason;
};

struct SubmittedFile {
  std::string file;  // its path in the download
  std::string source;
  int copy = 0;
};

struct Submission {
  Student student;
  bool late = false;
  std::map<std::string, SubmittedFile> answers;  // by exercise
  std::vector<Notice> notices;
};

struct ClassSubmissions {
  std::vector<Submission> submissions;  // in order of name
  std::vector<Notice> strays;           // files that belong to no student
  std::string wrapper;                  // the folder around the class, if there is one
};

// `download` is a folder or an archive: a folder or archive per student, or a bulk download from
// Canvas or Moodle.
ClassSubmissions find_submissions(const std::filesystem::path& download,
                                  const std::vector<std::string>& exercises);

// Everything in `folder` is one student's.
Submission read_submission(const std::filesystem::path& folder,
                           const std::vector<std::string>& exercises);

}  // namespace lab
