// `run` and `doctor` on the simulator.
#include "sandpit.hpp"
#include "support/catch.hpp"

using namespace lab;
using testing::Sandpit;

namespace {

constexpr const char* echo_program = R"(#include <cstdio>
int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) std::printf("%s|", argv[i]);
  for (int letter = 0; (letter = std::getchar()) != EOF;) std::putchar(letter);
})";

constexpr const char* leaking_program = R"(int main() {
  void* memory = nullptr;
  cudaMalloc(&memory, 4);
})";

constexpr const char* endless_program = R"(#include <cstdio>
__global__ void spin() { for (;;) {} }
int main() {
  std::fclose(std::fopen("started", "w"));
  spin<<<1, 1>>>();
  cudaDeviceSynchronize();
})";

const std::string cuda_lab = "'" LAB_BIN_DIR "/cuda-lab'";

}  // namespace

TEST_CASE_METHOD(Sandpit, "a program has its own arguments and input and output") {
  write("été 1.cu", echo_program);
  const ProcessResult result =
      shell("echo typed | " + cuda_lab + " run --sim 'été 1.cu' -- --gpu '[1,2]' '' --");
  CHECK(result.ok());
  CHECK(result.out == "--gpu|[1,2]||--|typed\n");
  CHECK(result.err == "Running été 1.cu on the simulator, where times are not a GPU's.\n");
}

TEST_CASE_METHOD(Sandpit, "several files and a flag make one program") {
  write("mine/main.cu", "int answer();\nint main() { return answer() - 42; }\n");
  write("mine/answer.cpp", "int answer() { return ANSWER; }\n");
  CHECK(lab({"run", "--sim", "--flag=-DANSWER=42", "mine/main.cu", "mine/answer.cpp"}).ok());

  const ProcessResult folder_run = lab({"run", "--sim", "--flag=-DANSWER=45", "mine"});
  CHECK(folder_run.exit_code == 1);
  CHECK_THAT(folder_run.err, ContainsSubstring("exited with status 3"));
}

TEST_CASE_METHOD(Sandpit, "a compile error is the compiler's and exits 1") {
  write("a.cu", "int main() {\n  return oops;\n}\n");
  const ProcessResult result = lab({"run", "--sim", "a.cu"});
  CHECK(result.exit_code == 1);
  CHECK(result.out.empty());
  CHECK_THAT(result.err, ContainsSubstring("\na.cu:2:"));
}

TEST_CASE_METHOD(Sandpit, "a printf whose arguments do not fit gets a warning, as from nvcc") {
  write("a.cu", "__global__ void show(float x) {\n  printf(\"%d\", x);\n}\nint main() {}\n");
  const ProcessResult result = lab({"run", "--sim", "a.cu"});
  CHECK(result.ok());
  CHECK_THAT(result.err, ContainsSubstring("a.cu:2:") && ContainsSubstring("warning: format"));
}

TEST_CASE_METHOD(Sandpit, "a finding exits 1 unless checks are off") {
  write("a.cu", leaking_program);
  const ProcessResult checked = lab({"run", "--sim", "a.cu"});
  CHECK(checked.exit_code == 1);
  CHECK_THAT(checked.err, ContainsSubstring("\na.cu:3: error: "));
  CHECK(lab({"run", "--sim", "--no-checks", "a.cu"}).ok());
}

TEST_CASE_METHOD(Sandpit, "run --timeout ends an endless kernel and names it") {
  write("a.cu", endless_program);
  const ProcessResult result = lab({"run", "--sim", "--timeout", "2", "a.cu"});
  CHECK(result.exit_code == 1);
  CHECK_THAT(result.err, ContainsSubstring("timed out") && ContainsSubstring("spin"));
}

TEST_CASE_METHOD(Sandpit, "a signal stops the program and leaves no temporary files") {
  write("a.cu", endless_program);
  const ProcessResult result = shell("mkdir tmp; TMPDIR=$PWD/tmp " + cuda_lab +
                                     " run --sim a.cu & until [ -f started ] || ! kill -0 $!; do "
                                     "sleep 0.1; done; kill $!; wait $!");
  CHECK(result.exit_code == 143);
  CHECK(fs::is_empty(folder / "tmp"));
}

TEST_CASE_METHOD(Sandpit, "a program that damages the heap ends with a message") {
  write("a.cu", R"(int main() {
    void* buffer = malloc(50000);
    printf("%zu bytes", fread(buffer, 1, 60000, stdin));
    printf("%p", malloc(70000));
  })");
  const ProcessResult result = shell("yes | " + cuda_lab + " run --sim a.cu");
  CHECK(result.exit_code == 1);
  CHECK_THAT(result.err, ContainsSubstring("heap is damaged"));
}

TEST_CASE_METHOD(Sandpit, "run --fast says how many blocks it checked") {
  write("a.cu", "__global__ void k() {}\nint main() { k<<<100, 256>>>(); }\n");
  const ProcessResult result = lab({"run", "--sim", "--fast", "a.cu"});
  CHECK(result.ok());
  CHECK_THAT(result.err, ContainsSubstring("--fast checked 5 of 100 blocks"));
}

TEST_CASE_METHOD(Sandpit, "a long run shows its progress on a terminal, and suggests --fast") {
  // A signal's handler holds the launch up, so that it is long on a machine of any speed.
  write("a.cu", R"(#include <sys/time.h>
#include <unistd.h>
#include <csignal>
__global__ void endless() {}
int main() {
  signal(SIGVTALRM, [](int) { sleep(2); signal(SIGVTALRM, [](int) { _exit(0); }); });
  const itimerval often{{0, 50000}, {0, 50000}};
  setitimer(ITIMER_VIRTUAL, &often, nullptr);
  endless<<<dim3(1 << 30, 1000), 1024>>>();
})");
  const ProcessResult result = shell("script -qec \"" + cuda_lab + " run --sim a.cu\" /dev/null");
  CHECK_THAT(result.out, ContainsSubstring("--fast checks only a sample") &&
                             ContainsSubstring("launch 1, endless: 0%"));
}

#ifdef LAB_HAS_GDB
TEST_CASE_METHOD(Sandpit, "run --debug stops gdb inside a kernel") {
  write("a.cu",
        "__global__ void k() {\n  int mine = threadIdx.x + 40;\n  mine += 1;\n}\n"
        "int main() { k<<<1, 2>>>(); cudaDeviceSynchronize(); }\n");
  const ProcessResult result = shell(R"(printf 'break a.cu:3\nrun\ncontinue\nprint mine\n' | )" +
                                     cuda_lab + " run --sim --debug a.cu");
  CHECK_THAT(result.out, ContainsSubstring("= 41"));
}

TEST_CASE_METHOD(Sandpit,
                 "gdb shows a thread's position, locals and shared arrays after a barrier") {
  write("a.cu", R"(__global__ void k() {
  __shared__ int tile[3];
  int mine = 10 * blockIdx.x + threadIdx.x;
  tile[threadIdx.x] = mine;
  __syncthreads();
  mine = tile[0];
}
int main() { k<<<4, 3>>>(); })");
  write("commands",
        "break a.cu:6 if blockIdx.x == 2 && threadIdx.x == 1\n"
        "run\nprint mine\nprint threadIdx\nprint tile\n");
  const ProcessResult result = shell(cuda_lab + " run --sim --debug a.cu <commands");
  CHECK_THAT(result.out, ContainsSubstring("$1 = 21") &&
                             ContainsSubstring("$2 = {x = 1, y = 0, z = 0}") &&
                             ContainsSubstring("$3 = {20, 21, 22}"));
}
#endif

TEST_CASE_METHOD(Sandpit, "every stage gets a row and one failure fails the run") {
  write("01_good/main.cu", "int main() {}\n");
  write("01_good/README.md", "# 01: All is well\n");
  write("02_bad/main.cu", leaking_program);
  how.environment["CUDA_LAB_COURSE"] = folder;
  const ProcessResult result = lab({"run", "--sim"});
  CHECK(result.exit_code == 1);
  CHECK_THAT(result.out, ContainsSubstring("ok      01_good            All is well\n") &&
                             ContainsSubstring("FAILED  02_bad") &&
                             ContainsSubstring("1 of 2 stages"));
  CHECK_THAT(result.err, ContainsSubstring("02_bad/main.cu:3: error: "));
}

TEST_CASE_METHOD(Sandpit, "a stage's files folder is compiled again when its header changes") {
  write("01_reader/main.cu", "int answer();\nint main() { return answer(); }\n");
  write("01_reader/files/a.cpp", "#include \"../a.hpp\"\nint answer() { return value; }\n");
  write("01_reader/a.hpp", "constexpr int value = 0;\n");
  how.environment["CUDA_LAB_COURSE"] = folder;
  const ProcessResult first = lab({"run", "--sim", "01"});
  if (first.err.find("packages that are missing") != std::string::npos) SKIP_TEST(first.err);
  CHECK(first.ok());
  write("01_reader/a.hpp", "constexpr int value = 3;\n");
  CHECK_THAT(lab({"run", "--sim", "01"}).err, ContainsSubstring("exited with status 3"));
  write("01_reader/a.hpp", "oops\n");
  CHECK_THAT(lab({"run", "--sim", "01"}).err,
             ContainsSubstring("a.hpp:1:") && ContainsSubstring("does not compile"));
}

TEST_CASE_METHOD(Sandpit, "a stage whose libraries are missing is left out and the others run") {
  write("01_good/main.cu", "int main() {}\n");
  write("02_reader/main.cu", "int main() {}\n");
  write("02_reader/files/a.cpp", "\n");
  fake("bare-c++", R"(case "$*" in *probe.cpp) exit 1 ;; esac; exec c++ "$@")");
  how.environment.insert({{"CUDA_LAB_COURSE", folder},
                          {"CXX", "bare-c++"},
                          {"CMAKE_PREFIX_PATH", folder / "prefix"},
                          {"CONDA_PREFIX", ""}});
  write("prefix/include/nlohmann/json.hpp", "");
  const std::string advice = "needs packages that are missing: sudo apt-get install libpcre2-dev";
  const ProcessResult all = lab({"run", "--sim"});
  CHECK(all.ok());
  CHECK_THAT(all.out, ContainsSubstring("skip    02_reader          " + advice) &&
                          ContainsSubstring("1 of 2 stages"));
  const ProcessResult one = lab({"run", "--sim", "02"});
  CHECK(one.exit_code == 2);
  CHECK_THAT(one.err, ContainsSubstring(advice));

  write("prefix/include/pcre2.h", "");
  write("prefix/lib/libpcre2-8.a", "!<arch>\n");
  CHECK(lab({"run", "--sim", "02"}).ok());
}

TEST_CASE_METHOD(Sandpit, "a stage has several names and its status 2 is kept") {
  write("03_picky/main.cu", "int main() { return 2; }\n");
  how.environment["CUDA_LAB_COURSE"] = folder;
  const ProcessResult result =
      lab({"run", "--sim", GENERATE(as<std::string>{}, "3", "03", "picky", "./03_picky/")});
  CHECK(result.exit_code == 2);
  CHECK_THAT(result.err, ContainsSubstring("Running 03_picky"));
}

TEST_CASE_METHOD(Sandpit, "with no toolkit the simulator is the default and doctor is content") {
  how.environment["CUDACXX"] = "/no/nvcc";
  write("a.cu", "int main() {}\n");
  CHECK_THAT(lab({"run", "a.cu"}).err, ContainsSubstring("on the simulator"));
  const ProcessResult doctor = lab({"doctor"});
  CHECK(doctor.ok());
  CHECK_THAT(doctor.out, ContainsSubstring("ok  Clang and LLVM"));
  CHECK_THAT(doctor.out, ContainsSubstring("Programs can run on the simulator"));
}
