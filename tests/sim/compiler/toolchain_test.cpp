// cudasim-compile as it is installed, and as a project that g++ builds calls it.
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "workspace.hpp"

namespace {

namespace fs = std::filesystem;

// Its cuda_runtime.h is one line, which takes no time to precompile.
struct Installation {
  Installation() {
    fs::create_directories(prefix / "bin");
    fs::copy(LAB_BIN_DIR "/cudasim-compile", prefix / "bin");
    lab::write_file(headers / "cuda_runtime.h", "#include <part.h>\n");
    lab::write_file(headers / "part.h", "constexpr int answer = 1;\n");
  }

  // Whether a file compiles that needs the headers' answer to be this.
  bool sees_answer(int answer, const std::vector<std::string>& options = {}) {
    lab::write_file(source, "static_assert(answer == " + std::to_string(answer) + ");\n");
    return compile(options);
  }

  bool compile(const std::vector<std::string>& options) {
    lab::Command command({prefix / "bin/cudasim-compile", compiler, "-c", source});
    command.argv.insert(command.argv.end(), options.begin(), options.end());
    command.folder = folder.path();
    command.environment["XDG_CACHE_HOME"] = cache;
    const lab::ProcessResult result = lab::run_process(command);
    messages = result.err;
    UNSCOPED_INFO(messages);
    return result.ok();
  }

  [[nodiscard]] std::vector<fs::file_time_type> dates_of_kept_headers() const {
    std::vector<fs::file_time_type> dates;
    for (const auto& entry : fs::directory_iterator(cache / "cuda-lab/headers")) {
      if (entry.path().extension() == ".pch") dates.push_back(entry.last_write_time());
    }
    return dates;
  }

  lab::TempFolder folder;
  fs::path prefix = folder.path() / "où il est";
  fs::path headers = prefix / "share/cuda-lab/course/tools/sim/include";
  fs::path cache = folder.path() / "cache";
  fs::path source = folder.path() / "main.cu";
  std::string compiler = CXX_COMPILER;
  std::string messages;
};

}  // namespace

TEST_CASE_METHOD(Installation, "an installation precompiles once, into the user's cache") {
  REQUIRE(sees_answer(1));
  const auto dates = dates_of_kept_headers();
  CHECK(dates.size() == 2);  // the host's and the device's
  CHECK(sees_answer(1));
  CHECK(dates_of_kept_headers() == dates);
  CHECK_FALSE(fs::exists(prefix / "lib"));
}

TEST_CASE_METHOD(Installation, "a header that changes replaces what was kept of it") {
  REQUIRE(sees_answer(1));
  lab::write_file(headers / "part.h", "constexpr int answer = 22;\n");
  CHECK(sees_answer(22));
  CHECK(dates_of_kept_headers().size() == 2);
}

TEST_CASE_METHOD(Installation, "with nowhere to keep them, the headers are read as text") {
  lab::write_file(cache, "a file, so that no folder can be made here");
  CHECK(sees_answer(1));
}

TEST_CASE_METHOD(Installation, "an option that Clang lacks is an error only if both compilers do") {
  compiler = folder.path() / "other-c++";
  lab::write_file(compiler, "#!/bin/sh\ncase $* in *-fnonsense*) exit 1 ;; esac\n");
  fs::permissions(compiler, fs::perms::owner_all);
  CHECK(sees_answer(1, {"-fconcepts", "-fanalyzer", "-mfpmath=sse"}));
  CHECK_FALSE(sees_answer(1, {"-fnonsense"}));
  CHECK_THAT(messages, ContainsSubstring("-fnonsense"));
}

namespace {

struct InstallationWithLibrary : Installation {
  InstallationWithLibrary() {
    lab::write_file(headers / "mma.h", "#pragma once\nstruct Tile {};\n");
  }

  bool compiles(const std::string& text) {
    lab::write_file(source, text);
    return compile({"-v"});  // with which Clang shows the options that it was given
  }

  [[nodiscard]] bool has_read_ahead() const {
    return messages.find("/headers/libraries/") != std::string::npos;
  }
};

}  // namespace

TEST_CASE_METHOD(InstallationWithLibrary, "a library's header is precompiled at its second use") {
  REQUIRE(compiles("#include <mma.h>\nTile a;\n"));
  CHECK_FALSE(has_read_ahead());
  REQUIRE(compiles("// Another file.\n#include <mma.h>\nTile b;\n"));
  CHECK(has_read_ahead());
  CHECK_FALSE(compiles("Tile c;\n"));

  lab::write_file(headers / "mma.h", "#pragma once\nstruct Fragment {};\n");
  CHECK(compiles("#include <mma.h>\nFragment d;\n"));
  CHECK(has_read_ahead());
}

TEST_CASE_METHOD(InstallationWithLibrary, "reading a header ahead changes no verdict") {
  const std::string program = "#include \"early.cuh\"\n#include <mma.h>\n";
  lab::write_file(folder.path() / "early.cuh", "int early;\n");
  REQUIRE((compiles(program) && compiles(program) && has_read_ahead()));

  SECTION("a header that uses it before it is included") {
    lab::write_file(folder.path() / "early.cuh", "Tile early;\n");
    CHECK_FALSE(compiles(program));
    CHECK_FALSE(compiles(program));
  }
  SECTION("a header that it would break") {
    lab::write_file(folder.path() / "early.cuh",
                    "namespace mine { struct Tile {}; }\nusing namespace mine;\nTile early;\n");
    CHECK(compiles(program));
    CHECK(compiles(program));
  }
}

TEST_CASE("the usual headers, which the device's side reads ahead, change no verdict") {
  const Workspace workspace;
  const auto compiles = [&](const std::string& text) {
    workspace.write("a.cu", "#include <vector>\n" + text);
    return workspace.compile({"-c", "a.cu"}).ok();
  };
  REQUIRE(compiles(""));
  CHECK_FALSE(compiles("std::map<int, int> forgotten;\n"));
  CHECK(compiles("__device__ int setlocale;\n"));  // which <iostream> would declare
  CHECK_FALSE(compiles("#include <iostream>\n__device__ int setlocale;\n"));
}

TEST_CASE("a build tree gets the optional libraries when a program first needs them") {
  const lab::TempFolder build;
  const fs::path tree = build.path() / "sim";
  const fs::path built = fs::path(LAB_BIN_DIR).parent_path() / "lib";
  lab::write_file(build.path() / "CMakeLists.txt",
                  "cmake_minimum_required(VERSION 3.22)\nproject(Rest NONE)\n"
                  "add_custom_target(cudasim cp ${BUILT}/libcudasim-libraries.so lib VERBATIM)\n");
  const lab::Command configure(
      {"cmake", "-S", build.path(), "-B", tree, "-G", GENERATOR, "-DBUILT=" + built.string()});
  REQUIRE(lab::run_process(configure).ok());
  for (const char* folder : {"bin", "lib"}) fs::create_directory(tree / folder);
  fs::copy(LAB_BIN_DIR "/cudasim-compile", tree / "bin");
  fs::copy(built / "libcudasim.so", tree / "lib");

  const auto link = [&](const std::string& body) {
    lab::write_file(tree / "main.cpp", "#include <cuda.h>\nint main() { return " + body + "; }\n");
    lab::Command command(
        {"sh", "-c", "bin/cudasim-compile \"$0\" main.cpp && ./a.out", CXX_COMPILER});
    command.folder = tree;
    const lab::ProcessResult result = lab::run_process(command);
    INFO(result.err);
    REQUIRE(result.ok());
    return result.err;
  };
  CHECK(link("0").empty());
  CHECK_FALSE(fs::exists(tree / "lib/libcudasim-libraries.so"));
  CHECK_THAT(link("cuInit(0)"), ContainsSubstring("note: building"));
  CHECK(link("cuInit(0)").empty());
}

// Where a toolkit is installed, a header that we lack would quietly come from there.
TEST_CASE("the toolkit's headers that Thrust and CUB include are all the simulator's own") {
  const std::string header = GENERATE("cuda_occupancy.h", "cuda_runtime_api.h", "driver_types.h",
                                      "host_defines.h", "math_constants.h");
  const Workspace workspace;
  workspace.write("a.cpp", "#include <" + header + ">\n");
  REQUIRE(workspace.compile({"-c", "a.cpp", "-MD", "-MF", "a.d"}).ok());
  CHECK_THAT(workspace.read("a.d"), ContainsSubstring("tools/sim/include/" + header));
}
