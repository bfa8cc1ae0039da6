// The GPU side of doctor, run and test, on a machine made of a fake driver and a fake toolkit.
#include "sandpit.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

using namespace lab;

namespace {

// Its "programs" are shell scripts, and it records how it was called.
constexpr const char* fake_nvcc = R"(
case $* in
  --version) echo "Cuda compilation tools, release ${FAKE_TOOLKIT:-13.0}, V1" ;;
  --list-gpu-code) printf 'sm_%s\n' 75 80 86 100 90 ;;
  *" -E "*|"-E "*) [ -z "$FAKE_HOST_ERROR" ] || { echo "host_config.h:1: error: #error -- $FAKE_HOST_ERROR" >&2; exit 1; } ;;
  *) echo "$*" >>nvcc.log
     for output; do :; done
     printf '#!/bin/sh\n%s\n' "${FAKE_PROGRAM:-echo result}" >"$output" && chmod +x "$output" ;;
esac)";

struct FakeMachine : testing::Sandpit {
  FakeMachine() {
    fake("nvcc", fake_nvcc);
    write("a.cu", "int main() {}\n");
    how.environment["CUDACXX"] = tools / "nvcc";
    how.environment["LD_LIBRARY_PATH"] =
        FAKE_DRIVER_FOLDER ":" +
        environment_variable("LD_LIBRARY_PATH").value_or(FAKE_DRIVER_FOLDER);
  }
};

struct Fault {
  const char* variable;
  const char* value;
  const char* finding;
  const char* cure;
};

const std::vector<Fault> faults{
    {"CUDACXX", "/no/nvcc", "no toolkit", "Set CUDACXX"},
    {"FAKE_INIT_STATUS", "34", "no driver", "install its driver"},
    {"FAKE_INIT_STATUS", "100", "no device", "CUDA_VISIBLE_DEVICES"},
    {"FAKE_INIT_STATUS", "803", "the driver does not start", "Reboot"},
    {"FAKE_DRIVER_VERSION", "12040", "older than the toolkit", "install a CUDA 12 toolkit"},
    {"FAKE_ARCHITECTURE", "61", "no kernel image", "older toolkit"},
    {"FAKE_HOST_ERROR", "unsupported GNU version!", "unsupported host compiler", "CUDAHOSTCXX"}};

}  // namespace

TEST_CASE("doctor tells each fault from the others and gives its cure") {
  for (const Fault& fault : faults) {
    FakeMachine machine;
    machine.how.environment[fault.variable] = fault.value;
    const ProcessResult doctor = machine.lab({"doctor", "--gpu"});
    CHECK(doctor.exit_code == 2);
    CHECK_THAT(doctor.out, ContainsSubstring(fault.finding) && ContainsSubstring(fault.cure));
    for (const Fault& other : faults) {
      if (&other != &fault) CHECK_THAT(doctor.out, !ContainsSubstring(other.finding));
    }
  }
}

TEST_CASE("with --gpu each fault is an error and not a fallback") {
  for (const Fault& fault : faults) {
    FakeMachine machine;
    machine.how.environment[fault.variable] = fault.value;
    const ProcessResult run = machine.lab({"run", "--gpu", "a.cu"});
    CHECK(run.exit_code == 2);
    CHECK(run.out.empty());
    CHECK_THAT(run.err, ContainsSubstring(fault.finding));
  }
}

TEST_CASE_METHOD(FakeMachine, "doctor accepts a driver that is older by a minor version") {
  how.environment["FAKE_DRIVER_VERSION"] = "12040";
  how.environment["FAKE_TOOLKIT"] = "12.8";
  const ProcessResult doctor = lab({"doctor", "--gpu"});
  CHECK(doctor.ok());
  CHECK_THAT(doctor.out, ContainsSubstring("Fake card, compute capability 9.0"));
}

TEST_CASE_METHOD(FakeMachine, "doctor reports a trial kernel that fails") {
  how.environment["FAKE_PROGRAM"] = "echo devices are busy; exit 1";
  const ProcessResult doctor = lab({"doctor", "--gpu"});
  CHECK(doctor.exit_code == 2);
  CHECK_THAT(doctor.out, ContainsSubstring("devices are busy"));
}

TEST_CASE_METHOD(FakeMachine, "a usable GPU is the default and gets code that it can run") {
  const auto [card, code] = GENERATE(table<std::string, std::string>(
      {{"90", "code=sm_90a"}, {"89", "code=sm_86"}, {"120", "code=compute_100"}}));
  how.environment["FAKE_ARCHITECTURE"] = card;
  const ProcessResult run = lab({"run", "a.cu"});
  CHECK(run.out == "result\n");
  CHECK_THAT(run.err, ContainsSubstring("on the GPU (Fake card)"));
  CHECK_THAT(read("nvcc.log"), ContainsSubstring(code));
}

TEST_CASE_METHOD(FakeMachine, "a file that includes cuBLAS is linked with it") {
  write("a.cu", "#include <cublas_v2.h>\n");
  REQUIRE(lab({"run", "a.cu"}).ok());
  CHECK_THAT(read("nvcc.log"), ContainsSubstring("-lcublas") && !ContainsSubstring("-lcufft"));
}

TEST_CASE_METHOD(FakeMachine, "a file that uses NVRTC and the driver API is linked with both") {
  write("a.cu", "#include <cuda.h>\n#include <nvrtc.h>\nint main() { cuInit(0); }\n");
  REQUIRE(lab({"run", "a.cu"}).ok());
  CHECK_THAT(read("nvcc.log"), ContainsSubstring("-lnvrtc") && ContainsSubstring("-lcuda"));
}

TEST_CASE_METHOD(FakeMachine, "a name that nvcc's shell would expand is refused") {
  write("$HOME.cu", "");
  CHECK(lab({"run", "$HOME.cu"}).exit_code == 2);
  CHECK_FALSE(fs::exists(folder / "nvcc.log"));
}

TEST_CASE_METHOD(FakeMachine, "run --sanitize uses all four tools and shows the output once") {
  fake("compute-sanitizer", R"(echo "$2" >>tools.log; echo "log of $2" >"$4"
    [ "$2" = "$FAKE_OBJECTOR" ] && exit "$6"; for program; do :; done; exec "$program")");
  const ProcessResult clean = lab({"run", "--sanitize", "a.cu"});
  CHECK(clean.ok());
  CHECK(clean.out == "result\n");
  CHECK(read("tools.log") == "memcheck\nracecheck\ninitcheck\nsynccheck\n");

  how.environment["FAKE_OBJECTOR"] = "racecheck";
  const ProcessResult racy = lab({"run", "--sanitize", "a.cu"});
  CHECK(racy.exit_code == 1);
  CHECK_THAT(racy.err,
             ContainsSubstring("log of racecheck") && ContainsSubstring("errors under racecheck"));
}

TEST_CASE_METHOD(FakeMachine, "test --gpu fails on a skip and on no tests at all") {
  const auto [tests, status] = GENERATE(table<std::string, int>(
      {{"add_test(NAME a COMMAND echo ran)\nset_tests_properties(a "
        "PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)",
        0},
       {"add_test(NAME a COMMAND echo SKIPPED)\nset_tests_properties(a "
        "PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)",
        1},
       {"add_test(NAME a COMMAND true)\nadd_test(NAME b COMMAND false)\n"
        "set_tests_properties(b PROPERTIES DISABLED TRUE)",
        0},
       {"add_test(NAME a COMMAND echo SKIPPED: optional download)\n"
        "set_tests_properties(a PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)",
        0},
       {"add_test(NAME a COMMAND false)", 1},
       {"", 1}}));
  write("tests/CMakeLists.txt", tests);
  write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
    project(Small NONE)
    enable_testing()
    add_subdirectory(tests)
    file(TOUCH "${PROJECT_BINARY_DIR}/missing-packages.txt"))");
  how.environment["CUDA_LAB_COURSE"] = folder;
  const ProcessResult result = lab({"test", "--gpu"});
  INFO(result.out << result.err);
  CHECK(result.exit_code == status);
}

#ifdef LAB_CAN_CHECK
TEST_CASE_METHOD(FakeMachine, "check skips the GPU only if the card is too old for the exercise") {
  const std::string saxpy = "02_vector_add/exercises/saxpy";
  fs::create_directories(folder / saxpy);
  fs::copy(fs::path(LAB_SOURCE_DIR) / saxpy, folder / saxpy);
  write(saxpy + "/exercise.toml", "capability = 8.0\n" + read(saxpy + "/exercise.toml"));
  how.environment["CUDA_LAB_COURSE"] = folder;
  const auto check_on = [&](const char* card) {
    how.environment["FAKE_ARCHITECTURE"] = card;
    return lab({"check", "saxpy", "--gpu", "--file", saxpy + "/solution.cu"});
  };

  const ProcessResult on_t4 = check_on("75");
  CHECK(on_t4.ok());
  CHECK_THAT(on_t4.out, ContainsSubstring("skipped: saxpy needs compute capability 8.0, and this "
                                          "card (Fake card) has 7.5."));
  CHECK_FALSE(fs::exists(folder / "nvcc.log"));

  CHECK_THAT(check_on("80").out, !ContainsSubstring("skipped"));
  CHECK(fs::exists(folder / "nvcc.log"));
}
#endif
