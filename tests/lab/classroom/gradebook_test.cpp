#include "classroom/gradebook/gradebook.hpp"

#include "helpers.hpp"
#include "support/text.hpp"

using namespace lab;

namespace {

// ~ stands for the separator, and A and B in angle brackets for the two cells to fill.
const std::string canvas =
    "Student~ID~SIS User ID~SIS Login ID~Section~Lab 10 (7)~Lab 1 (8)~Current Score\n"
    "    Points Possible~~~~~5~20~(read only)\n"
    "\"1, Student \"\"Ü\"\"\"~101~007~s1~\"A\nB\"~ 4 ~<A>~\"80\"\n"
    "\"2, Student\"~102~008~s2~A~EX~<B>~=1+1\n"
    "\"3, Student\"~103~009~s3~A~~3~\n";

const std::string moodle =
    "Identifier~\"Full name\"~\"Email address\"~Status~Grade~\"Maximum Grade\"~\"Last modified "
    "(grade)\"\n"
    "\"Participant 101\"~\"Student 1\"~s1@example.org~\"Submitted, late\"~<A>~20.00~-\n"
    "\"Participant 102\"~\"Student 2\"~s2@example.org~Submitted~<B>~20.00~-\n"
    "\"Participant 103\"~\"Student 3\"~s3@example.org~None~3.00~20.00~-\n";

std::string spell(const std::string& layout, const std::string& separator,
                  const std::string& a = "", const std::string& b = "") {
  return replace_all(replace_all(replace_all(layout, "~", separator), "<A>", a), "<B>", b);
}

std::vector<Mark> marks_from(Lms lms) {
  return {{{"one", lms, "101"}, 17.5}, {{"two", lms, "102"}, 0}};
}

FilledGradebook fill(const std::string& text, const std::vector<Mark>& marks,
                     const ColumnChoice& column = {"lab1", ""}, double max_score = 20) {
  const TempFolder folder;
  write_file(folder.path() / "export.csv", text);
  return Gradebook(folder.path() / "export.csv", column).fill(marks, max_score);
}

}  // namespace

TEST_CASE("only the graded cells change, however the export was saved") {
  const auto [lms, body] =
      GENERATE(table<Lms, std::string>({{Lms::canvas, canvas}, {Lms::moodle, moodle}}));
  const std::string separator = GENERATE(",", ";", "\t");
  const std::string line_end = GENERATE("\n", "\r\n", "\r");
  const std::string start =
      GENERATE("", "\xEF\xBB\xBF", "Grades for term 2\n\n", "Lab 1~~~\n~~~\n");
  const std::string layout =
      replace_all(start + (start.empty() ? trim(body) : body), "\n", line_end);
  CHECK(fill(spell(layout, separator, "", "\"9\""), marks_from(lms)).text ==
        spell(layout, separator, "17.5", "0"));
}

TEST_CASE("a worksheet in another language is scaled and keeps its decimal comma") {
  const std::string layout =
      "ID~Name~Status~Bewertung~Bestwertung~Zuletzt ge\xE4ndert\n"
      "Teilnehmer/in101~Student 1~-~<A>~\"50,00\"~-\n"
      "Teilnehmer/in102~Student 2~-~<B>~\"50,00\"~-\n";
  const auto filled = fill(spell(layout, ";"), marks_from(Lms::moodle));
  CHECK(filled.text == spell(layout, ";", "43,75", "0"));
  CHECK_THAT(filled.remarks.at(0), ContainsSubstring("scaled to its maximum of 50"));
  CHECK(fill(spell(layout, ","), marks_from(Lms::moodle)).text ==
        spell(layout, ",", "\"43,75\"", "0"));
}

TEST_CASE("a title does not take the column of another number") {
  const std::string before = "Student,ID,Section,Lab 11 (4)\na,101,A,9.5\n";
  const auto filled = fill(before, marks_from(Lms::canvas), {"Lab 1.1", ""});
  CHECK(filled.text == "Student,ID,Section,Lab 11 (4),Lab 1.1\na,101,A,9.5,17.5\n");
  CHECK(filled.heading == "Lab 1.1");
  CHECK(fill(before, marks_from(Lms::canvas), {"lab-11", ""}).heading == "Lab 11 (4)");
}

TEST_CASE("a section that looks like a number does not choose the decimal mark") {
  CHECK(fill("Student;ID;Section;Lab 1\na;101;1,2;\n", marks_from(Lms::canvas)).text ==
        "Student;ID;Section;Lab 1\na;101;1,2;17.5\n");
}

TEST_CASE("a missing Canvas column goes in before Canvas's own totals") {
  const std::string before =
      "Student,ID,Section,Final Score\nPoints Possible,,,(read only)\na,101,A,1\nc,103,A,2\n";
  CHECK(fill(before, marks_from(Lms::canvas), {"=Lab, 2", ""}).text ==
        "Student,ID,Section,\"'=Lab, 2\",Final Score\nPoints Possible,,,20,(read only)\n"
        "a,101,A,17.5,1\nc,103,A,,2\n");
  CHECK(fill("Student,ID,Section\na,101,A", marks_from(Lms::canvas)).text ==
        "Student,ID,Section,lab1\na,101,A,17.5");
}

TEST_CASE("the maximum is read however it is spelt, or said to be unknown") {
  const auto [maximum, score, remark] = GENERATE(table<std::string, std::string, std::string>(
      {{"40.00000", "35", "scaled"}, {"40", "35", "scaled"}, {"1.000", "17.5", "stay out of 20"}}));
  const std::string head =
      "Student;ID;Section;Lab\u00A01 (8)\nPoints Possible;;;" + maximum + "\na;101.0;A;";
  const auto filled = fill(head, marks_from(Lms::canvas));
  CHECK(filled.text == head + score);
  CHECK_THAT(filled.remarks.at(0), ContainsSubstring(remark));
}

TEST_CASE("folders are matched to rows by name, login or id") {
  const auto filled =
      fill(spell(canvas, ","), {{{"S1", Lms::none, ""}, 1}, {{"2_student", Lms::none, ""}, 2}});
  CHECK(filled.text == spell(canvas, ",", "1", "2"));
}

TEST_CASE("a cell in doubt is left alone, with a remark") {
  const std::string text = spell(canvas, ",", "5", "6");
  const auto filled = fill(text, {{{"ungraded", Lms::canvas, "101"}, std::nullopt},
                                  {{"s2", Lms::none, ""}, 1},
                                  {{"102", Lms::none, ""}, 2},
                                  {{"stranger", Lms::canvas, "999"}, 3}});
  CHECK(filled.text == text);
  const std::string remarks = join(filled.remarks, "\n");
  CHECK_THAT(remarks, ContainsSubstring("ungraded has no score"));
  CHECK_THAT(remarks, ContainsSubstring("s2 and 102 share a row"));
  CHECK_THAT(remarks, ContainsSubstring("stranger matches no row"));
}

TEST_CASE("a file that cannot be filled in is refused with the cause") {
  CHECK_THROWS_WITH(fill("", {}), ContainsSubstring("neither a Canvas"));
  CHECK_THROWS_WITH(fill("name,mark\na,1\n", {}), ContainsSubstring("neither a Canvas"));
  CHECK_THROWS_WITH(fill(std::string("\xFF\xFES\0t\0", 6), {}), ContainsSubstring("UTF-16"));
  CHECK_THROWS_WITH(fill("Student,ID\nO\"1,101\nO\"2,102\n", {}), ContainsSubstring("line 2"));
  CHECK_THROWS_WITH(fill("Student,ID,Lab 1 (1),Lab 1 (2)\na,101,,\n", {}),
                    ContainsSubstring("--column"));
  CHECK_THROWS_WITH(fill(spell(canvas, ","), {}, {"", "Lab 3"}), ContainsSubstring("Lab 10 (7)"));
}
