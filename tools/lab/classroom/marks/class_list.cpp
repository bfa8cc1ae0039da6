#include "classroom/marks/class_list.hpp"

#include <fmt/format.h>

#include "support/error.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

// What the name and the id on one submission say.
struct Claim {
  std::optional<std::size_t> author = {};
  std::string group = {};
  std::string doubt = {};  // why somebody may be missing their mark
};

std::optional<std::size_t> only_one(const Directory::Places& places) {
  return places.size() == 1 ? std::optional(*places.begin()) : std::nullopt;
}

std::multiset<std::string> sources_of(const Submission& submission) {
  std::multiset<std::string> sources;
  for (const auto& entry : submission.answers) sources.insert(entry.second.source);
  for (const auto& spare : submission.spare_files) sources.insert(spare.source);
  return sources;
}

class Matcher {
 public:
  Matcher(const std::vector<Submission>& submissions, const People& enrolled)
      : submissions_(submissions),
        enrolled_(enrolled),
        directory_(enrolled),
        own_(enrolled.size()) {
    for (std::size_t index = 0; index < submissions.size(); ++index) add_claim(index);
  }

  [[nodiscard]] ClassList class_list() const {
    ClassList list;
    std::vector<People> by_submission(submissions_.size());
    People without_work;
    for (std::size_t place = 0; place < enrolled_.size(); ++place) {
      if (own_[place].size() > 1) {
        list.remarks.push_back(fmt::format("{} and {} share a row, which is left as it was",
                                           name_of(own_[place][0]), name_of(own_[place][1])));
      } else if (const auto index = work_of(place)) {
        by_submission[*index].push_back(as_author(place, *index));
      } else {
        without_work.push_back(enrolled_[place]);
        without_work.back().lateness = {};
      }
    }
    if (!without_work.empty()) {
      if (!doubts_.empty()) throw unknown_members();
      list.remarks.insert(list.remarks.end(), lone_members_.begin(), lone_members_.end());
      list.has_unmatched_work = !lone_members_.empty();
    }

    for (std::size_t index = 0; index < submissions_.size(); ++index) {
      if (by_submission[index].empty()) add_stranger(index, list);
      list.people.insert(list.people.end(), by_submission[index].begin(),
                         by_submission[index].end());
    }
    list.people.insert(list.people.end(), without_work.begin(), without_work.end());
    return list;
  }

 private:
  [[nodiscard]] const std::string& name_of(std::size_t index) const {
    return submissions_[index].student.name;
  }

  // Whether the download and the class list number students alike. A roster alone has Canvas's ids.
  [[nodiscard]] bool shares_ids(const Student& sender) const {
    if (enrolled_.empty() || sender.lms == Lms::none) return false;
    const Student& first = enrolled_.front().student;
    return sender.lms == first.lms ||
           (first.lms == Lms::none && sender.lms == Lms::canvas && !first.id.empty());
  }

  void add_claim(std::size_t index) {
    const Claim claim = claim_of(submissions_[index].student);
    // With an author, the mark is sure to reach the right row, so grading can go on.
    auto& doubts = claim.author ? lone_members_ : doubts_;
    if (!claim.doubt.empty()) doubts.push_back(name_of(index) + ": " + claim.doubt);
    if (!claim.group.empty()) of_group_[claim.group].push_back(index);
    if (!claim.author) return;
    own_[*claim.author].push_back(index);
    claimed_.insert(index);
    // One member may hand in for all, if the instructor says that they are a group.
    const Person& author = enrolled_[*claim.author];
    if (author.is_in_roster) of_group_[author.group].push_back(index);
  }

  [[nodiscard]] Claim claim_of(const Student& sender) const {
    const auto groups = directory_.groups_called(sender.name);
    if (!shares_ids(sender)) return claim_by_name(sender, groups);
    const auto numbered = only_one(directory_.students_with_id(sender.id));
    return sender.lms == Lms::canvas ? canvas_claim(sender, groups, numbered)
                                     : moodle_claim(sender, groups, numbered);
  }

  [[nodiscard]] Claim claim_by_name(const Student& sender,
                                    const std::set<std::string>& groups) const {
    const auto author = only_one(directory_.students_called(sender.name));
    if (groups.empty()) return {author};
    if (groups.size() > 1) return {{}, "", "several groups have this name"};
    if (author && enrolled_[*author].group != *groups.begin()) {
      return {{}, "", "both a group and a student outside it have this name"};
    }
    return {{}, *groups.begin()};
  }

  // A group's files carry its name and the id of one member.
  [[nodiscard]] Claim canvas_claim(const Student& sender, const std::set<std::string>& groups,
                                   std::optional<std::size_t> numbered) const {
    if (!numbered) return groups.empty() ? Claim() : claim_by_name(sender, groups);
    const Person& person = enrolled_[*numbered];
    if (groups.count(person.group) > 0) return {{}, person.group};
    const bool has_only_id = person.student.name == person.student.id;
    if (is_named_in_download(person, sender) || (has_only_id && groups.empty())) return {numbered};
    if (!groups.empty()) {
      return {{},
              "",
              fmt::format("its id is that of {}, who is not in this group", person.student.name)};
    }
    return {numbered, "",
            fmt::format("its id is that of {}, who alone gets the mark. This seems to be a group's "
                        "name: give --roster, so that the other members get it too",
                        person.student.name)};
  }

  // A group's folder carries the group's number, which may well be some participant's too.
  [[nodiscard]] Claim moodle_claim(const Student& sender, const std::set<std::string>& groups,
                                   std::optional<std::size_t> numbered) const {
    if (!groups.empty()) return claim_by_name(sender, groups);
    if (numbered && is_named_in_download(enrolled_[*numbered], sender)) return {numbered};
    if (!numbered && enrolled_.front().group.empty() && !sender.id.empty()) return {};
    return {{}, "", "the worksheet has no such group, and no such participant with this number"};
  }

  [[nodiscard]] std::optional<std::size_t> work_of(std::size_t place) const {
    if (!own_[place].empty()) return own_[place].front();
    const Person& person = enrolled_[place];
    const auto shared = of_group_.find(person.group);
    if (shared == of_group_.end()) return std::nullopt;
    const std::size_t first = shared->second.front();
    for (const std::size_t other : shared->second) {
      if (sources_of(submissions_[first]) == sources_of(submissions_[other])) continue;
      throw Error(plain_text(fmt::format(
          "{} and {} are different submissions of the group {}, and nothing says which is to count "
          "for {}. Take one out of the download, or change the roster.",
          name_of(first), name_of(other), person.group, person.student.name)));
    }
    return first;
  }

  // A student's own work keeps the name that it has in the download.
  [[nodiscard]] Person as_author(std::size_t place, std::size_t index) const {
    const Submission& submission = submissions_[index];
    Person person = enrolled_[place];
    person.submission = index;
    person.lateness.late = person.lateness.late || submission.late;
    if (!own_[place].empty()) {
      person.student.name = submission.student.name;
      person.aliases.push_back(submission.student.name);
    }
    return person;
  }

  // Work that reaches no row is still graded, under the name that it came with.
  void add_stranger(std::size_t index, ClassList& list) const {
    const Student& sender = submissions_[index].student;
    Person& person = list.people.emplace_back(Person{sender, {sender.name, sender.id}});
    person.submission = index;
    person.lateness.late = submissions_[index].late;
    if (enrolled_.empty() || claimed_.count(index) > 0) return;
    list.remarks.push_back(sender.name + " matches no row, or several");
    list.has_unmatched_work = true;
  }

  [[nodiscard]] Error unknown_members() const {
    return Error(plain_text(fmt::format(
        "the files do not say who should get the marks for:\n  {}\nGive --roster a CSV file with "
        "the "
        "columns \"group\" and \"student\", or Canvas's export of the group set. A student who has "
        "changed their name is a group of one. See docs/grading.md.",
        join(doubts_, "\n  "))));
  }

  const std::vector<Submission>& submissions_;
  const People& enrolled_;
  Directory directory_;
  std::vector<std::vector<std::size_t>> own_;  // the submissions in each student's own name
  std::map<std::string, std::vector<std::size_t>> of_group_;
  std::set<std::size_t> claimed_;  // all of own_
  std::vector<std::string> doubts_;
  std::vector<std::string> lone_members_;  // of what may be groups
};

}  // namespace

Recognition recognise_from(const People& enrolled) {
  return [&enrolled, directory = Directory(enrolled)](const Student& sender) {
    const auto place = only_one(directory.students_with_id(sender.id));
    if (!place) return 0;
    const Person& person = enrolled[*place];
    const bool name_fits = is_named_in_download(person, sender) ||
                           directory.groups_called(sender.name).count(person.group) > 0;
    return name_fits ? 2 : 1;
  };
}

ClassList match_class(const std::vector<Submission>& submissions, const People& enrolled) {
  return Matcher(submissions, enrolled).class_list();
}

}  // namespace lab
