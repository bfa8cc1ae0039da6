#include "classroom/publish.hpp"

#include <fmt/format.h>

#include <set>

#include "classroom/reports/feedback.hpp"
#include "classroom/reports/feedback_zip.hpp"
#include "classroom/reports/grades_csv.hpp"
#include "classroom/reports/overview.hpp"
#include "classroom/reports/summary.hpp"
#include "markup/html.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

constexpr const char* summary_file_name = "summary.html";
constexpr const char* upload_file_name = "feedback.zip";

std::vector<std::string> doubts_of(const MarkedClass& marked) {
  std::vector<std::string> lines;
  for (const Mark& mark : marked.marks) {
    for (const auto& doubt : mark.doubts) lines.push_back(mark.person.student.name + ": " + doubt);
  }
  return lines;
}

std::string filled_gradebook(const Gradebook& gradebook, ClassReport& report) {
  std::vector<RowMark> rows;
  for (const Mark& mark : report.marked.marks) {
    if (mark.person.row) rows.push_back({*mark.person.row, mark.score, mark.excused});
  }
  FilledGradebook filled = gradebook.fill(rows, report.marked.max_score());
  filled.remarks.insert(filled.remarks.begin(),
                        fmt::format("Filled in the column \"{}\"", filled.heading));
  report.attention.push_back({"The gradebook", filled.remarks});
  report.attention.push_back({"Marks in the gradebook that change", filled.changes});
  return filled.text;
}

// A run that is killed while it writes a file leaves the draft.
void remove_drafts(const fs::path& folder) {
  std::error_code absent;
  for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(folder, absent), {})) {
    if (starts_with(file.filename().string(), ".draft-")) fs::remove(file);
  }
}

// They are not removed, as the instructor may have written in them.
void print_outdated_files(const std::vector<PackedFile>& written, const fs::path& out) {
  std::set<fs::path> outdated(fs::directory_iterator(out / "feedback"), {});
  outdated.insert({out / gradebook_file_name, out / upload_file_name, out / summary_file_name});
  for (const auto& file : written) outdated.erase(out / file.path);
  for (const auto& file : outdated) {
    if (!fs::exists(file)) continue;
    fmt::print("  {} is not from this run, and may be out of date\n",
               plain_text(display_path(file)));
  }
}

}  // namespace

void publish(ClassReport& report, const std::optional<Gradebook>& gradebook, const fs::path& out) {
  const MarkedClass& marked = report.marked;
  std::vector<PackedFile> files;
  report.attention.push_back({"To look into", doubts_of(marked)});
  if (gradebook) files.push_back({gradebook_file_name, filled_gradebook(*gradebook, report)});
  const FeedbackUpload upload = feedback_upload(marked);
  if (!upload.files.empty()) files.push_back({upload_file_name, make_zip(upload.files)});
  report.attention.push_back({fmt::format("Not in {}", upload_file_name), upload.remarks});
  report.attention.push_back(
      {"Marks that change since the last run", changes_since(out / grades_file_name, marked)});
  // The grades go last, so that a run that is killed before them lists their changes again.
  const auto why_no_summary = why_no_html();
  if (!why_no_summary) files.push_back({summary_file_name, summary_html(report)});
  files.push_back({grades_file_name, grades_csv(marked)});

  std::vector<std::string> announced;
  announced.reserve(files.size());
  for (auto file = files.rbegin(); file != files.rend(); ++file) announced.push_back(file->path);
  const std::vector<std::string> names = feedback_file_names(marked.marks);
  for (std::size_t index = 0; index < names.size(); ++index) {
    const Mark& mark = marked.marks[index];
    files.insert(files.begin(), {"feedback/" + names[index],
                                 student_feedback(marked, mark, mark.person.student.name)});
  }

  print_overview(report);
  remove_drafts(out);
  remove_drafts(out / "feedback");
  for (const auto& file : files) write_file(out / file.path, file.content);
  fmt::print("Wrote {} and feedback/ in {}\n", join(announced, ", "), display_path(out));
  if (why_no_summary) fmt::print("There is no {}: {}\n", summary_file_name, *why_no_summary);
  print_outdated_files(files, out);
}

}  // namespace lab
