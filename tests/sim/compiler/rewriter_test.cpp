#include "compiler/rewriter.hpp"

#include <string>

#include "compiler/command_line.hpp"
#include "compiler/launches.hpp"
#include "compiler/refusal.hpp"
#include "compiler/variables.hpp"
#include "properties.hpp"
#include "random_program.hpp"
#include "support/catch.hpp"

using namespace cudasim::compiler;

namespace {

std::string launched_kernel(const std::string& statement) {
  const Source source(statement);
  return source.spell(find_launches(source).at(0).kernel);
}

std::string variable_names(const std::string& text) {
  const Source source(text);
  std::string names;
  for (const auto& declaration : find_variables(source, make_outline(source))) {
    for (const std::size_t name : declaration.names) names += source[name].text;
  }
  return names;
}

// Empty if the text is accepted.
std::string refusal_of(const std::string& text) {
  try {
    rewrite(Source(text), Purpose::run);
    return "";
  } catch (const Refusal& refusal) {
    return refusal.what();
  }
}

}  // namespace

TEST_CASE("tokens follow line markers, raw strings and escaped file names") {
  const Source source(
      "# 7 \"caf\\303\\251 \\\"3\\\".cu\"\na R\"x(\n)\")x\" b\n# 2 \"h\" 1 3\n1'000");
  REQUIRE(source.size() == 4);
  CHECK(source[0].position.describe() == "café \"3\".cu:7");
  CHECK_FALSE(source[0].position.in_library);
  CHECK(source[2].position.line == 8);
  CHECK(source[3].text == "1'000");
  CHECK(source[3].position.in_library);
}

TEST_CASE("a launch's kernel is the whole expression before it, and no more") {
  const std::string kernel = GENERATE("k", "::k", "a::b<int>::k", "k<A<B<1>>, (2 > 1)>", "(*k)",
                                      "table[i].k", "this->k", "T::template k<3>", "pick(1)");
  const std::string before =
      GENERATE("", "x; ", "if (a < b) ", "else ", "return ", "case 1: ", "} ");
  CHECK(launched_kernel(before + kernel + "<<<1, 2>>>(x);") == kernel);
}

TEST_CASE("a launch's configuration may hold shifts and templates") {
  const std::string configuration = GENERATE("n >> 1, 1 << 5", "f<A<B<int>>>(n), 2", "1, size<T>");
  const std::string text = "k<<<" + configuration + ">>>(x >> 1);";
  const Source source(text);
  CHECK(source.spell(find_launches(source).at(0).configuration) == configuration);
}

TEST_CASE("every declared variable is found, and no function") {
  CHECK(variable_names("__shared__ Pair<int, 2> a[f(1, 2)], *b, (*c)[4];") == "abc");
  CHECK(variable_names("__shared__ struct { int x, y; } a, b;") == "ab");
  CHECK(variable_names("__device__ struct S a{1, 2}, b = {3, 4};") == "ab");
  CHECK(variable_names("__constant__ __attribute__((aligned(8))) decltype(x) a;") == "a");
  CHECK(variable_names("__device__ float (*a)(float, int) = f;") == "a");
  CHECK(variable_names("__device__ void f() { static int a; static constexpr int b = 1; }") == "a");
  CHECK(variable_names("__device__ int f(int x); __device__ bool operator<(A x, A y);").empty());
  CHECK(variable_names("void f() { static int a; auto g = [] __device__ (int* p) {}; }").empty());
}

TEST_CASE("calls that nvcc rejects are refused") {
  CHECK_THAT(refusal_of("struct S { int get(); };\n__global__ void k(S s) { s.get(); }"),
             ContainsSubstring(":2: error: 'get' is a host function"));
  CHECK_THAT(refusal_of("int h(); void f() { g([] __device__ { h(); }); }"),
             ContainsSubstring("'h' is a host function"));
  CHECK_THAT(refusal_of("__global__ void k() { std::cout << rand(); }"),
             ContainsSubstring("'cout' belongs to the host's library"));
  CHECK_THAT(refusal_of("__global__ int k() { return 1; }"), ContainsSubstring("must return void"));
}

TEST_CASE("calls that nvcc may accept are let through") {
  const std::string text = GENERATE(
      "int f(int); __device__ int f(float); __global__ void k() { f(1.0f); }",
      "int f(); template <class F> __global__ void k(F f) { f(); }",
      "constexpr int f() { return 1; } __global__ void k() { f(); }",
      "int f(); __global__ void k() { int n = sizeof(f()); }",
      "int f(); __host__ __device__ int g() { return f(); }",
      "int f(); template <class T> __device__ T unused() { return f(); }",
      "__device__ int f(); void g() { h([] __device__ { return f(); }); }",
      "__device__ int f(); struct S { __device__ int g(); }; int S::g() { return f(); }",
      "__device__ int f(); struct S { int a; __device__ S() : a{f()} { f(); } };",
      "__device__ int rand(); __global__ void k() { rand(); }",
      "__device__ int f(); void g() { f(); __global__ void unclosed() {}",
      "void f() { asm(\"nop\"); } __device__ void g() { asm volatile(\"\" ::: \"memory\"); }");
  CHECK(refusal_of(text).empty());
}

TEST_CASE("a compiler's arguments go to the steps that need them") {
  const CommandLine line = parse_command_line(
      {"-I", "a b", "-MD", "-MF", "x.d", "-O2", "-fsanitize=address", "x.cu", "y.o", "-lm", "-ox"});
  CHECK(line.sources == Arguments{"x.cu"});
  CHECK(line.preprocessor_options == Arguments{"-I", "a b"});
  CHECK(line.dependency_options == Arguments{"-MD", "-MF", "x.d"});
  CHECK(line.compile_options == Arguments{"-O2"});
  CHECK(line.link_arguments == Arguments{"-O2", "x.cu", "y.o", "-lm"});
  CHECK(line.output == "x");
  CHECK_THROWS(parse_command_line({"x.cu", "-o"}));
  CHECK_THROWS(parse_command_line({"-c", "x.cu", "y.cu"}));
}

TEST_CASE("property: text with no CUDA in it comes out unchanged") {
  RandomProgram random(1);
  for (int i = 0; i < 1000; ++i) {
    const std::string text = random.plain_text();
    REQUIRE(rewrite(Source(text), Purpose::run) == text);
  }
}

TEST_CASE("property: no CUDA is left, and no line moves") {
  RandomProgram random(2);
  for (int i = 0; i < 300; ++i) {
    const std::string text = random.cuda_text();
    for (const Purpose purpose : {Purpose::run, Purpose::diagnose}) {
      const std::string result = rewrite(Source(text), purpose);
      CAPTURE(text, result);
      if (purpose == Purpose::run) REQUIRE(line_count(result) == line_count(text));
      REQUIRE(landmark_lines(result) == landmark_lines(text));
      REQUIRE_FALSE(has_cuda(Source(result)));
    }
  }
}
