#include "../../../16_gpt2/files/tokenizer.hpp"

#include <ctime>
#include <nlohmann/json.hpp>

#include "recorded.hpp"
#include "refusal.hpp"

namespace {

std::string decode_all(const Tokenizer& tokenizer, const std::vector<int>& tokens) {
  std::string text;
  for (const int token : tokens) text += tokenizer.decode(token);
  return text;
}

void check_recorded_tokens(const Tokenizer& tokenizer, const std::string& vocabulary) {
  const auto rows = nlohmann::json::parse(lab::read_file(recorded_folder() / "tokens.json"));
  REQUIRE(rows.size() > 20);
  for (const auto& row : rows) {
    const auto text = row.at("text").get<std::string>();
    CAPTURE(text);
    const std::vector<int> tokens = tokenizer.encode(text);
    CHECK(tokens == row.at(vocabulary).get<std::vector<int>>());
    CHECK(decode_all(tokenizer, tokens) == text);
  }
}

// A vocabulary of our own, whose files a test may edit before it calls load().
struct SmallTokenizer {
  [[nodiscard]] Tokenizer load() const {
    lab::write_file(folder.path() / "vocab.json", vocabulary);
    lab::write_file(folder.path() / "merges.txt", merges);
    return Tokenizer(folder.path());
  }

  [[nodiscard]] std::string refusal_to_load() const {
    return refusal([&] { return load(); });
  }

  lab::TempFolder folder;
  std::string vocabulary = lab::read_file(recorded_folder() / "small_tokenizer/vocab.json");
  std::string merges = lab::read_file(recorded_folder() / "small_tokenizer/merges.txt");
};

}  // namespace

TEST_CASE_METHOD(SmallTokenizer, "awkward texts get the tokens that Hugging Face gives them") {
  SECTION("as saved") {}
  SECTION("after an editor on Windows") {
    merges = "\xEF\xBB\xBF" + lab::replace_all(merges, "\n", "\r\n");
    vocabulary = "\xEF\xBB\xBF" + vocabulary;
  }
  SECTION("with no version line and no last newline") {
    merges = merges.substr(merges.find('\n') + 1);
    merges.pop_back();
  }
  check_recorded_tokens(load(), "small");
}

TEST_CASE("the real vocabulary gives the tokens that Hugging Face does") {
  SKIP_WITHOUT_REAL_MODEL();
  const Tokenizer tokenizer(real_folder());
  CHECK(tokenizer.size() == 50257);
  CHECK(tokenizer.end_of_text() == 50256);
  check_recorded_tokens(tokenizer, "real");

  const RecordedRun run = recorded_real_run();
  CHECK(tokenizer.encode(real_prompt) == run.prompt);
  CHECK(lab::starts_with(decode_all(tokenizer, run.greedy),
                         " the most powerful machines on the planet."));
}

TEST_CASE_METHOD(SmallTokenizer, "a megabyte does not take quadratic time") {
  const Tokenizer tokenizer = load();
  const std::string piece = GENERATE("a", "ab", " ", "a ", "日", "<|endoftext|>");
  std::string text;
  while (text.size() < 1'000'000) text += piece;
  text += 'x';
  const std::clock_t start = std::clock();
  CHECK((decode_all(tokenizer, tokenizer.encode(text)) == text));
  CHECK(std::clock() - start < 30 * CLOCKS_PER_SEC);  // it takes under one, and would take hours
}

TEST_CASE_METHOD(SmallTokenizer, "a prompt that is not UTF-8 is refused") {
  const std::string bad = GENERATE("\xE9t", "\x80", "\xC0\x80", "\xED\xA0\x80", "\xF0\x9F\x99");
  CHECK(refusal([&] { load().encode("<|endoftext|> " + bad); }) ==
        "the prompt is not valid UTF-8 at byte 15");
}

TEST_CASE_METHOD(SmallTokenizer, "a number outside the vocabulary is refused") {
  const Tokenizer tokenizer = load();
  for (const int token : {-1, static_cast<int>(tokenizer.size())}) {
    CHECK_THAT(refusal([&] { tokenizer.decode(token); }),
               ContainsSubstring("vocab.json: has no token with the number"));
  }
}

TEST_CASE_METHOD(SmallTokenizer, "a wrong vocab.json is refused") {
  const auto [from, to, cause] = GENERATE(table<std::string, std::string, std::string>(
      {{"{\"<", "<html>", "is a web page"},
       {"\"!\":1,", "\"!\":1", "has invalid JSON"},
       {"\"!\":1,", "\"!\":2,", "two tokens have the number 2"},
       {"\"!\":1,", "\"!\":-1,", "the token \"!\" has -1 for its number"},
       {"\"!\":1,", "\"!\":4294967297,", "the token \"!\" has 4294967297 for its number"},
       {"\"!\":1,", "\"\":1,", "has an empty token"},
       {"\"!\":1,", "\"▁the\":1,", "the token \"▁the\" is not spelt as GPT-2's are"},
       {"\"!\":1,", "\"other\":1,", "has no token \"!\""},
       {"<|endoftext|>", "</s>", "has no token \"<|endoftext|>\""}}));
  vocabulary = lab::replace_all(vocabulary, from, to);
  CHECK_THAT(refusal_to_load(), ContainsSubstring("vocab.json: " + cause));
}

TEST_CASE_METHOD(SmallTokenizer, "a wrong merges.txt is refused") {
  merges = GENERATE("#version: 0.2\nword\n", "#version: 0.2\nq z\n", "#version: 0.2\na b c\n");
  CHECK_THAT(refusal_to_load(), ContainsSubstring("merges.txt: line 2 "));
}

TEST_CASE_METHOD(SmallTokenizer, "a file of the tokenizer is refused wherever it was cut off") {
  std::string& text = GENERATE(true, false) ? merges : vocabulary;
  text.pop_back();
  for (int cut = 0; cut < 30; ++cut) {
    text.pop_back();
    CHECK_THAT(refusal_to_load(), ContainsSubstring("is cut off"));
  }
}

TEST_CASE_METHOD(SmallTokenizer, "a missing file of the tokenizer is named") {
  const auto refusal_as_it_is = [&] { return refusal([&] { return Tokenizer(folder.path()); }); };
  CHECK_THAT(refusal_as_it_is(), ContainsSubstring("vocab.json: there is no such file"));
  lab::write_file(folder.path() / "vocab.json", vocabulary);
  CHECK_THAT(refusal_as_it_is(), ContainsSubstring("merges.txt: there is no such file"));
}
