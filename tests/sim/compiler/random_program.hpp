// Seeded texts for the rewriter's property tests.
#pragma once

#include <initializer_list>
#include <random>
#include <sstream>
#include <string>

class RandomProgram {
 public:
  explicit RandomProgram(unsigned seed) : random_(seed) {}

  // Tokens in any order, among them all that only looks like CUDA.
  std::string plain_text() {
    std::string text;
    for (auto n = random_() % 60; n > 0; --n) {
      text += pick({"a",
                    "struct",
                    "template",
                    "static",
                    "(",
                    ")",
                    "{",
                    "}",
                    "[",
                    "]",
                    ";",
                    ",",
                    "=",
                    "x <",
                    ">>>",
                    "x << y",
                    "operator<< <T>",
                    "1'000",
                    "'\"'",
                    "'\\''",
                    "\xE9",
                    "\"k<<<1,1>>>()\"",
                    "R\"(\" __shared__\n<<<)\"",
                    "my__shared__",
                    "__attribute__((__noinline__))",
                    "\n# 5 \"a.h\" 3\n"});
      text += space();
    }
    return text;
  }

  // A kernel and a host function, broken into lines at random.
  std::string cuda_text() {
    std::string text =
        "__constant__ int c [ 2 ] = { landmark } ; __device__ int f ( S s ) ; "
        "__global__ void __launch_bounds__ ( 64 ) k ( S * p ) { ";
    for (auto n = random_() % 5; n > 0; --n) {
      text += pick({"static __shared__ float a [ landmark ] , b ; ", "landmark ; ",
                    "extern __shared__ alignas ( 8 ) int d [ ] ; ", "f ( p [ landmark ] ) ; "});
    }
    text += "} void host ( ) { ";
    for (auto n = random_() % 5; n > 0; --n) {
      text += pick({"k ", ":: k ", "n :: t < int , 2 > ", "if ( landmark ) ( * q ) "});
      text += pick({"<<< 1 , 2 >>> ", "<< < dim3 ( 1 , 2 ) , n >> 1 >> > "});
      text += pick({"( ) ; ", "( landmark , __null ) ; ", "( [ ] __device__ { landmark ; } ) ; "});
    }
    return respace(text + "} landmark ;");
  }

 private:
  const char* pick(std::initializer_list<const char*> choices) {
    return choices.begin()[random_() % choices.size()];
  }

  const char* space() { return pick({" ", " ", "\t", "\n", "\r\n", "\n\n"}); }

  std::string respace(const std::string& text) {
    std::istringstream words(text);
    std::string result;
    for (std::string word; words >> word;) result += word + space();
    return result;
  }

  std::mt19937 random_;
};
