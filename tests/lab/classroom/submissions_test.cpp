#include "classroom/submissions/submissions.hpp"

#include "helpers.hpp"

using namespace lab;
using namespace lab::testing;

namespace {

const std::vector<std::string> exercises = {"saxpy", "dot_product", "stencil-2"};

ClassSubmissions find_in_zip(const Files& files) {
  const TempFolder folder;
  write_file(folder.path() / "class.zip", make_zip(files));
  return find_submissions(folder.path() / "class.zip", exercises);
}

ClassSubmissions find_in_folder(const Files& files) {
  const TempFolder folder;
  write_files(folder.path(), files);
  return find_submissions(folder.path(), exercises);
}

// "name#id late: exercise=source ...;" for each student.
std::string outline(const ClassSubmissions& found) {
  std::string text;
  for (const auto& submission : found.submissions) {
    text += submission.student.name + "#" + submission.student.id;
    text += submission.late ? " late:" : ":";
    for (const auto& [exercise, file] : submission.answers)
      text += " " + exercise + "=" + file.source;
    text += ";";
  }
  return text;
}

std::string nested(int depth) {
  return make_zip(
      {depth == 1 ? PackedFile{"saxpy.cu", "a"} : PackedFile{"z.zip", nested(depth - 1)}});
}

Files numbered_files(int count, const std::string& ending, std::size_t bytes) {
  Files files;
  for (int i = 0; i < count; ++i)
    files.push_back({std::to_string(i) + ending, std::string(bytes, ' ')});
  return files;
}

}  // namespace

TEST_CASE("a file's name matches its exercise however it was marked") {
  for (const char* name : {"saxpy.cu", "SAXPY.CU", "saxpy-1.cu", "saxpy (1).cu", "saxpy(2).cu",
                           "Saxpy (1)-2.cu", "saxpy_LATE.cu", "saxpy.cu.cu"}) {
    CAPTURE(name);
    CHECK(match_exercise(name, exercises).value().exercise == "saxpy");
  }
  CHECK(match_exercise("Dot Product.cu", exercises).value().exercise == "dot_product");
  CHECK(match_exercise("stencil-2.cu", exercises).value().copy == 0);
  CHECK(match_exercise("stencil-2-3.cu", exercises).value().copy == 3);
  for (const char* name :
       {"saxpy", "saxpy.cpp", "saxpy.cu.txt", "saxpy2.cu", "my_saxpy.cu", ".cu"}) {
    CAPTURE(name);
    CHECK_FALSE(match_exercise(name, exercises));
  }
}

TEST_CASE("every form of download gives the same students, zipped, wrapped or not") {
  const auto [files, expected] = GENERATE(table<Files, std::string>({
      {{{"student 1/lab/src/SAXPY.cu", "a"},
        {"student 1/lab/._SAXPY.cu", "x"},
        {"__MACOSX/student 1/saxpy.cu", "x"},
        {"Étudiant, \"2\".zip", make_zip({{"in.zip", make_zip({{"dot_product.cu", "b"}})}})},
        {"group_3_2026_a/saxpy.cu", "c"}},
       "group_3_2026_a#: saxpy=c;student 1#: saxpy=a;Étudiant, \"2\"#: dot_product=b;"},
      {{{"student1_101_9001_saxpy-1.cu", "a"},
        {"student1_101_9002_dot_product.cu", "b"},
        {"student1_LATE_102_9003_lab_1_2_final.zip", make_zip({{"work/saxpy.cu", "c"}})},
        {"LATE_anon_xY3k9_9004_saxpy.cu", "d"}},
       "anon_xY3k9#anon_xY3k9 late: saxpy=d;student1#101: dot_product=b saxpy=a;"
       "student1#102 late: saxpy=c;"},
      {{{"Student Één_71_assignsubmission_file/saxpy (1).cu", "a"},
        {"Student O'2_72_assignsubmission_file_/dot_product.cu", "b"},
        {"Student 3_73_assignsubmission_file_dot_product.cu", "c"}},
       "Student 3#73: dot_product=c;Student O'2#72: dot_product=b;Student Één#71: saxpy=a;"},
      {{{"student 1/a/saxpy.cu", "a"}, {"student 1/b/dot_product.cu", "b"}},
       "student 1#: dot_product=b saxpy=a;"},
  }));
  CHECK(outline(find_in_folder(files)) == expected);
  CHECK(outline(find_in_zip(files)) == expected);
  Files wrapped = files;
  for (auto& file : wrapped) file.path = "class/" + file.path;
  CHECK(outline(find_in_zip(wrapped)) == expected);
}

TEST_CASE("a folder around the class is seen through, whatever its name and its strays") {
  const auto found = find_in_zip(
      {{"week 2/s1/saxpy.cu", "a"}, {"week 2/s2/saxpy.cu", "b"}, {"week 2/saxpy.cu", "x"}});
  CHECK(outline(found) == "s1#: saxpy=a;s2#: saxpy=b;");
  CHECK(found.strays.size() == 1);
}

TEST_CASE("a closing slash does not change who the students are") {
  const TempFolder folder;
  write_file(folder.path() / "w/w/al/saxpy.cu", "");
  const ClassSubmissions found =
      find_submissions(folder.path() / GENERATE("w", "w/", "w/."), {"saxpy"});
  CHECK(found.submissions.at(0).student.name == "al");
  CHECK(found.wrapper == "w");
}

TEST_CASE("a file that is not graded is listed") {
  const auto found = find_in_folder({{"s1/saxpy.cu", "old"},
                                     {"s1/saxpy-1.cu", "new"},
                                     {"s1/report.pdf", ""},
                                     {"s2_102_text.html", ""},
                                     {"saxpy.cu", "whose?"}});
  CHECK(outline(found) == "s1#: saxpy=new;s2#102:;");
  const auto& notices = found.submissions[0].notices;
  REQUIRE(notices.size() == 2);
  CHECK(notices[0].file == "s1/report.pdf");
  CHECK(notices[1].file == "s1/saxpy.cu");
  CHECK_THAT(notices[1].reason, ContainsSubstring("s1/saxpy-1.cu"));
  CHECK(found.submissions[1].notices.size() == 1);
  REQUIRE(found.strays.size() == 1);
  CHECK(found.strays[0].file == "saxpy.cu");
}

TEST_CASE("an empty folder is a student, and a link is not followed") {
  const TempFolder folder;
  write_file(folder.path() / "s1/saxpy.cu", "a");
  fs::create_directories(folder.path() / "s2");
  fs::create_directories(folder.path() / "s3");
  fs::create_symlink("../s1/saxpy.cu", folder.path() / "s3/saxpy.cu");
  const auto found = find_submissions(folder.path(), exercises);
  CHECK(outline(found) == "s1#: saxpy=a;s2#:;s3#:;");
  CHECK_THAT(found.submissions[2].notices.at(0).reason, ContainsSubstring("link"));
}

TEST_CASE("an archive cannot reach into another student's work") {
  const auto found = find_in_zip({{"s1_101_1_saxpy.cu", "a"},
                                  {"s2_102_2_lab.zip", make_zip({{"../s1_101_3_saxpy-9.cu", "x"},
                                                                 {"/saxpy.cu", "x"},
                                                                 {"s1_101_4_saxpy-9.cu", "x"}})},
                                  {"../s3/saxpy.cu", "x"}});
  CHECK(outline(found) == "s1#101: saxpy=a;s2#102:;");
  CHECK(found.submissions[1].notices.size() == 3);
  CHECK_THAT(found.strays.at(0).reason, ContainsSubstring("leads out of the archive"));
}

TEST_CASE("an upload past a limit is refused whole, and alone") {
  const auto [upload, reason] = GENERATE(table<std::string, std::string>({
      {nested(4), "more than 3 deep"},
      {make_zip(numbered_files(2001, ".txt", 0)), "more than 2000 files"},
      {make_zip(numbered_files(1, ".bin", (64 << 20) + 1)), "more than 64 MiB"},
      {make_zip(numbered_files(17, ".cu", 256 << 10)), "more than 4 MiB of .cu"},
      {make_zip(numbered_files(1, ".cu", (256 << 10) + 1)), "larger than 256 KiB"},
      {make_zip(numbered_files(1, std::string(1024, 'x'), 0)), "more than 1024 bytes"},
      {"not a zip", "refused"},
      {nested(1).substr(0, 60), "refused"},
  }));
  const auto found = find_in_zip({{"s1/lab.zip", upload}, {"s2/lab.zip", nested(3)}});
  CHECK(outline(found) == "s1#:;s2#: saxpy=a;");
  REQUIRE(found.submissions[0].notices.size() == 1);
  CHECK_THAT(found.submissions[0].notices[0].reason, ContainsSubstring(reason));
}

TEST_CASE("a download that is no archive is an error that names it") {
  const TempFolder folder;
  write_file(folder.path() / "class.zip", "<html>Please log in</html>");
  CHECK_THROWS_WITH(find_submissions(folder.path() / "class.zip", exercises),
                    ContainsSubstring("class.zip"));
}
