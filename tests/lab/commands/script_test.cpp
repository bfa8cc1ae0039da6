// The ./lab script, around a project that takes no time to build. .ci/trials tries the real one.
#include "sandpit.hpp"
#include "support/catch.hpp"

using namespace lab;

namespace {

// It lacks libfmt-dev for as long as the file "lacking" exists.
constexpr const char* small_project = R"(cmake_minimum_required(VERSION 3.22)
project(Small NONE)
if(EXISTS "${PROJECT_SOURCE_DIR}/lacking")
  set(missing libfmt-dev)
endif()
file(WRITE "${PROJECT_BINARY_DIR}/missing-packages.txt" "${missing}")
foreach(program cuda-lab cuda-lab-run)
  add_custom_target(${program} COMMAND sh "${PROJECT_SOURCE_DIR}/tools/make.sh" ${program} VERBATIM)
endforeach()
)";

// Fails if another build is at work.
constexpr const char* small_build = R"(set -e
mkdir busy && sleep 0.2 && mkdir -p bin
cp ../../tools/program bin/new && chmod +x bin/new && mv bin/new "bin/$1"
echo built >>../../builds.log && rmdir busy
)";

struct SmallCheckout : testing::Sandpit {
  SmallCheckout() {
    write("CMakeLists.txt", small_project);
    write("cmake/empty", "");
    write("tools/make.sh", small_build);
    write("tools/program", "#!/bin/sh\necho \"first $*\"\n");
    fs::create_directory(folder / "tools/lab");
    fs::copy(LAB_SOURCE_DIR "/tools/lab/bootstrap", folder / "tools/lab/bootstrap");
    fs::copy(LAB_SOURCE_DIR "/lab", folder / "lab");

    // No test may reach the real package manager.
    fake("apt-get", "echo \"$*\" >>apt.log; case $* in *install*) rm lacking ;; esac");
    fake("apt-cache", "echo '     1.0-1 500'");
    fake("dpkg", "");
    fake("sudo", "\"$@\"");
    how.environment["CI"] = "";
  }
};

// Like any handout, it has no tools/lab/classroom. The command on PATH came from the same sources.
struct HandoutBesideInstallation : SmallCheckout {
  HandoutBesideInstallation() {
    for (const char* file : {"common/a.cuh", "tools/harness/a.cuh", "tools/sim/a.cpp"})
      write(file, "as released");
    fs::create_directories(installed_sources);
    fs::copy(folder, installed_sources, fs::copy_options::recursive);
    write_file(installed_sources / "tools/lab/classroom/grade.cpp", "");
    fake("cuda-lab", R"(echo "installed $* in ${CUDA_LAB_COURSE##*/}")");
  }

  const fs::path installed_sources = temporary.path() / "share/cuda-lab/course";
};

}  // namespace

TEST_CASE_METHOD(SmallCheckout, "the script builds once and again only after a change") {
  CHECK(shell("./lab run 'a b'").out == "first run a b\n");
  const ProcessResult again = shell("cd / && \"$OLDPWD/lab\" run");
  CHECK(again.out == "first run\n");
  CHECK(again.err.empty());
  CHECK(read("builds.log") == "built\n");

  write("tools/program", "#!/bin/sh\necho second\n");
  CHECK(shell("./lab").out == "second\n");
}

TEST_CASE_METHOD(SmallCheckout, "the whole command is built when it is first needed") {
  CHECK_THAT(shell("./lab run 01").err, ContainsSubstring("Building what runs"));
  CHECK(shell("./lab complete -- r").out == "first complete -- r\n");
  CHECK_FALSE(fs::exists(folder / "build/sim/bin/cuda-lab"));

  CHECK_THAT(shell("./lab check").err, ContainsSubstring("Building the checker"));
  CHECK(shell("rm build/sim/bin/cuda-lab-run; ./lab run 01").out == "first run 01\n");
  CHECK(read("builds.log") == "built\nbuilt\n");
}

TEST_CASE_METHOD(SmallCheckout, "running with one's own answers needs the checker") {
  CHECK(shell("./lab run 16 --mine").out == "first run 16 --mine\n");
  CHECK(fs::exists(folder / "build/sim/bin/cuda-lab"));
}

TEST_CASE_METHOD(SmallCheckout, "a first build shows its progress, even with no terminal") {
  write("tools/make.sh",
        "echo '[1/2] Building a'; echo '[ 99%] Linking b'\n" + read("tools/make.sh"));
  CHECK_THAT(shell("./lab run").err, ContainsSubstring("once.\n..\n"));
}

TEST_CASE_METHOD(HandoutBesideInstallation, "a handout uses an installed command that fits") {
  CHECK(shell("./lab check").out == "installed check in mes cours d'été\n");
  CHECK_FALSE(fs::exists(folder / "build"));
}

TEST_CASE_METHOD(HandoutBesideInstallation,
                 "an installed command that does not fit is left alone") {
  SECTION("it has other sources") { write("tools/sim/a.cpp", "mended"); }
  SECTION("it lacks a part") { fake("cuda-lab", "echo 'check  Unavailable: needs toml++'"); }
  SECTION("it does not start") { fake("cuda-lab", "exit 127"); }
  SECTION("this is the whole course") { write("tools/lab/classroom/grade.cpp", ""); }
  CHECK(shell("./lab check").out == "first check\n");
}

TEST_CASE_METHOD(SmallCheckout, "two scripts at once take turns") {
  CHECK(shell("./lab a & ./lab a; wait").out == "first a\nfirst a\n");
}

TEST_CASE_METHOD(SmallCheckout, "the script mends a moved checkout and a broken cache") {
  REQUIRE(shell("./lab").ok());
  CHECK(shell("cp -a . ../moved && ../moved/lab run").out == "first run\n");
  CHECK(read("../moved/builds.log") == "built\nbuilt\n");
  CHECK(shell("echo nonsense >build/sim/CMakeCache.txt; rm build/sim/bin/*; ./lab run").out ==
        "first run\n");
}

TEST_CASE_METHOD(SmallCheckout, "files dated in the future do not rebuild for ever") {
  REQUIRE(shell("touch -d tomorrow tools/program CMakeLists.txt; ./lab && ./lab").ok());
  CHECK(read("builds.log") == "built\n");
}

TEST_CASE_METHOD(SmallCheckout, "a failed build exits 2 with its messages") {
  write("tools/make.sh", "echo the reason; false");
  const ProcessResult result = shell("./lab run");
  CHECK(result.exit_code == 2);
  CHECK(result.out.empty());
  CHECK_THAT(result.err, ContainsSubstring("the reason"));
}

TEST_CASE_METHOD(SmallCheckout, "root and CI get a missing library without being asked") {
  const bool root = GENERATE(true, false);
  fake("id", root ? "echo 0" : "echo 1000");
  how.environment["CI"] = root ? "" : "true";
  write("lacking", "");
  CHECK(shell("./lab run").out == "first run\n");
  CHECK_THAT(read("apt.log"), ContainsSubstring("install --no-install-recommends libfmt-dev"));
}

TEST_CASE_METHOD(SmallCheckout, "a user who cannot be asked gets the command to run") {
  fake("id", "echo 1000");
  write("lacking", "");
  const ProcessResult result = shell("./lab run");
  CHECK(result.exit_code == 2);
  CHECK_THAT(result.err, ContainsSubstring("sudo apt-get install libfmt-dev\n"));
  CHECK_FALSE(fs::exists(folder / "apt.log"));
  CHECK(shell("rm lacking; ./lab run").out == "first run\n");
}

TEST_CASE_METHOD(SmallCheckout, "a run on the GPU does not wait for the simulator's packages") {
  REQUIRE(shell("./lab && echo clang-15 >build/sim/missing-packages.txt").ok());
  CHECK(shell("./lab run 01 --gpu").out == "first run 01 --gpu\n");
  CHECK(read("builds.log") == "built\n");
  CHECK(shell("./lab run 01").ok());
  CHECK(read("builds.log") == "built\nbuilt\n");
}

// apt offers nothing until its lists are fetched, and then only the versions of Debian 13.
TEST_CASE_METHOD(SmallCheckout, "the script installs an LLVM that the system offers") {
  fs::copy(LAB_SOURCE_DIR "/cmake/Llvm.cmake", folder / "cmake");
  write("CMakeLists.txt", read("CMakeLists.txt") + R"(
macro(find_library)
endmacro()
function(lab_note_missing package)
  file(APPEND "${PROJECT_BINARY_DIR}/missing-packages.txt" "${package} ")
endfunction()
include(cmake/Llvm.cmake)
lab_find_llvm())");
  how.environment["LISTS"] = folder / "apt.log";
  fake("apt-cache", R"([ -f "$LISTS" ] && case $* in
  pkgnames*) printf 'llvm-%s-dev\n' 17 18 19 ;;
  *-1[789]*) echo '     1.0-1 500' ;;
esac)");
  fake("apt-get", R"(echo "$*" >>"$LISTS")");
  fake("id", "echo 0");
  CHECK(shell("./lab run").ok());
  CHECK_THAT(read("apt.log"), ContainsSubstring("--no-install-recommends clang-19 llvm-19-dev\n"));
}
