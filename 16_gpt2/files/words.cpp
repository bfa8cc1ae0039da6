#include "words.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace files {
namespace {

// GPT-2's pattern, with Unicode's white space spelt out: PCRE2's own \s also takes U+180E.
// A letter that is newer than PCRE2's version of Unicode counts as punctuation.
constexpr const char* word_pattern = R"((?x)
    's | 't | 're | 've | 'm | 'll | 'd
  | [ ]? \p{L}+                                 # letters
  | [ ]? \p{N}+                                 # digits
  | [ ]? [^\t-\r\x85\p{Z}\p{L}\p{N}]+           # anything else but white space
  | [\t-\r\x85\p{Z}]+ (?! [^\t-\r\x85\p{Z}] )   # white space, but the last goes with the next word
  | [\t-\r\x85\p{Z}]+
)";

class Matcher {
 public:
  Matcher() {
    int error = 0;
    PCRE2_SIZE where = 0;
    code_.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(word_pattern), PCRE2_ZERO_TERMINATED,
                              PCRE2_UTF | PCRE2_ANCHORED, &error, &where, nullptr));
    match_.reset(pcre2_match_data_create(1, nullptr));
    if (!code_ || !match_) throw std::runtime_error("the tokenizer needs a PCRE2 with Unicode");
  }

  // Looks for a word at the start of the text. The result is negative if there is none.
  int match(std::string_view text, unsigned options) {
    return pcre2_match(code_.get(), reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(), 0,
                       options, match_.get(), nullptr);
  }

  std::size_t word_length() const { return pcre2_get_ovector_pointer(match_.get())[1]; }
  std::size_t invalid_byte() const { return pcre2_get_startchar(match_.get()); }

 private:
  template <typename T>
  using Owned = std::unique_ptr<T, void (*)(T*)>;

  Owned<pcre2_code> code_{nullptr, pcre2_code_free};
  Owned<pcre2_match_data> match_{nullptr, pcre2_match_data_free};
};

}  // namespace

void require_utf8(std::string_view prompt) {
  Matcher matcher;
  const int result = matcher.match(prompt, 0);  // which checks the whole text first
  if (result <= PCRE2_ERROR_UTF8_ERR1 && result >= PCRE2_ERROR_UTF8_ERR21) {
    throw std::runtime_error("the prompt is not valid UTF-8 at byte " +
                             std::to_string(matcher.invalid_byte() + 1));
  }
}

std::vector<std::string_view> split_into_words(std::string_view text) {
  Matcher matcher;
  std::vector<std::string_view> words;
  while (!text.empty()) {
    // To check the rest of the text again for each word would take quadratic time.
    if (matcher.match(text, PCRE2_NO_UTF_CHECK) < 0) {
      throw std::runtime_error("the prompt cannot be split into words");
    }
    words.push_back(text.substr(0, matcher.word_length()));
    text.remove_prefix(matcher.word_length());
  }
  return words;
}

}  // namespace files
