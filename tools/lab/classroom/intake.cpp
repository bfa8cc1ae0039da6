#include "classroom/intake.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "classroom/marks/roster.hpp"
#include "support/files.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

// The file that an option names, or else STEM.csv in the assignment's folder. One that was meant to
// be that, such as Overrides.xlsx, is not passed over.
std::optional<fs::path> find_sheet(const std::string& named, const std::string& stem,
                                   const GradeOptions& options) {
  if (!named.empty()) return named;
  fs::path usual = fs::path(options.assignment) / (stem + ".csv");
  if (fs::exists(usual)) return usual;
  for (const auto& folder : {options.assignment, options.out}) {
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(folder, absent)) {
      if (!starts_with(to_lower(entry.path().filename().string()), stem + ".")) continue;
      throw Error(fmt::format("{} would not be read: save it as {}, or name a file with --{}",
                              display_path(entry.path()), display_path(usual), stem));
    }
  }
  return std::nullopt;
}

ClassSubmissions require_submissions(const fs::path& download, const Assignment& assignment,
                                     const People& enrolled) {
  ClassSubmissions found = find_submissions(download, assignment.names(), recognise_from(enrolled));
  if (!found.wrapper.empty())
    print_note(plain_text(fmt::format("Taking {}/ for the whole class.", found.wrapper)));
  if (!found.submissions.empty()) return found;
  std::string message = fmt::format(
      "{} holds no folder per student and no Canvas or Moodle download", download.string());
  for (const auto& stray : found.strays)
    message += fmt::format("\n  {}: {}", stray.file, stray.reason);
  throw Error(plain_text(message));
}

}  // namespace

Intake take_in(const GradeOptions& options, const Assignment& assignment, const Policy& policy,
               const std::optional<Gradebook>& gradebook) {
  const auto roster = find_sheet(options.roster, "roster", options);
  const auto overrides = find_sheet(options.overrides, "overrides", options);
  if (options.missing_zero && !gradebook && !roster) {
    throw Error("--missing-zero needs --gradebook or --roster, to know who is in the class");
  }
  const auto enrol = [&](const std::vector<Student>& senders) {
    const People rows = gradebook ? gradebook->people(senders) : People();
    return roster ? with_roster(rows, *roster) : rows;
  };

  Intake intake{require_submissions(options.submissions, assignment, enrol({})), {}, {}};
  std::vector<Student> senders;
  senders.reserve(intake.found.submissions.size());
  for (const auto& submission : intake.found.submissions) senders.push_back(submission.student);
  intake.list = match_class(intake.found.submissions, enrol(senders));
  if (options.missing_zero && intake.list.has_unmatched_work) {
    throw Error(plain_text(
        "--missing-zero could give 0 to a student who did hand in. Settle these first:\n  " +
        join(intake.list.remarks, "\n  ")));
  }
  const People& people = intake.list.people;
  intake.overrides = overrides ? read_overrides(*overrides, people, assignment, policy)
                               : std::vector<Override>(people.size());

  const bool has_lateness = std::any_of(senders.begin(), senders.end(), [&](const Student& sender) {
    return sender.lms == Lms::canvas || (gradebook && gradebook->lms() == Lms::moodle);
  });
  if (policy.late && !has_lateness) {
    intake.list.remarks.emplace_back(
        "the late policy knows only days_late in the overrides, as there is no Canvas download and "
        "no Moodle worksheet");
  }
  return intake;
}

}  // namespace lab
