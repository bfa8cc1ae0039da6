#include <string>

#include "compiler/rewriter.hpp"
#include "support/catch.hpp"

namespace {

bool is_marked(const std::string& body) {
  using namespace cudasim::compiler;
  const std::string text = "__global__ void k() {" + body + "}";
  return rewrite(Source(text), Purpose::run).find("unset_local") != std::string::npos;
}

}  // namespace

TEST_CASE("a local that is only ever updated is marked") {
  const std::string body =
      GENERATE("float s; s += 1;", "int i = 0, s; for (; i < n; ++i) { s *= a[i]; } out[0] = s;",
               "unsigned long s; if (a) ++s; else s--;", "T s; p.s = 0; while (a) s = max(s, b);",
               "if (a) { std::size_t s; do s++; while (b); }", "float s; s = s + a[i];");
  INFO(body);
  CHECK(is_marked(body));
}

TEST_CASE("a local of a device lambda is marked once, wherever the lambda stands") {
  using namespace cudasim::compiler;
  const std::string text = std::string(GENERATE("", "__global__ ")) +
                           "void f() { run([] __device__ () { int s; s += 1; }); }";
  const std::string result = rewrite(Source(text), Purpose::run);
  CHECK(result.find("unset_local") != std::string::npos);
  CHECK(result.find("unset_local") == result.rfind("unset_local"));
}

TEST_CASE("a local that may have been set is left alone") {
  const std::string body = GENERATE(
      "float s = 0; s += 1;", "float s; s = 0; s += 1;", "float s{}; s += 1;",
      "float s; set(s); s += 1;", "float s, c = split(&s); s += c;", "static int s; s += 1;",
      "__shared__ int s; s += 1;", "float s; for (;;) if (k) s += 1; else s = 0;",
      "float s; for (;;) { if (k) { s += 1; } else { s = 0; } }",
      "float s; for (;;) s = k == 0 ? a : max(s, a);", "float s; s = fill(&s);",
      "float s; auto add = [&] { s += 1; }; s = 0; add();", "float s; { float s = 0; s += 1; }",
      "struct A { float s; void add() { s += 1; } };", "int s; if (k == 0) s = 1; s = shuffle(s);",
      "if (a) return s; s += 1;", "int s; s = take(in, s);",
      "int s; s = [] { int s = 1; return s * 2; }();");
  INFO(body);
  CHECK_FALSE(is_marked(body));
}
