// What the transformers library computes, in doubles, as recorded/record.py wrote it down.
#pragma once

#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/environment.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

struct RecordedLogit {
  unsigned position;  // the model has seen the prompt up to and including this one
  int token;
  float value;
};

struct RecordedRun {
  std::vector<int> prompt;
  std::vector<RecordedLogit> logits;  // in order of position
  std::vector<int> greedy;            // the tokens that follow the prompt
  std::vector<float> leads;           // by how much the logit of each beats the next best
};

inline std::filesystem::path recorded_folder() {
  return std::filesystem::path(LAB_SOURCE_DIR) / "tests/stages/16_gpt2/recorded";
}

inline RecordedRun read_recorded_run(const std::string& name) {
  RecordedRun run;
  for (const std::string& line : lab::split_lines(lab::read_file(recorded_folder() / name))) {
    std::istringstream words(line);
    std::string kind;
    words >> kind;
    if (kind == "prompt") {
      for (int token = 0; words >> token;) run.prompt.push_back(token);
    } else if (kind == "greedy") {
      words >> run.greedy.emplace_back() >> run.leads.emplace_back();
    } else {
      RecordedLogit& logit = run.logits.emplace_back();
      words >> logit.position >> logit.token >> logit.value;
    }
  }
  return run;
}

// The model of tiny_folder.hpp. The prompt and the greedy tokens together fill its context.
inline RecordedRun recorded_tiny_run() { return read_recorded_run("tiny_run.txt"); }

// openai-community/gpt2 on `real_prompt`. The first ten logits are the largest, in order.
inline RecordedRun recorded_real_run() { return read_recorded_run("real_run.txt"); }

constexpr const char* real_prompt = "Alan Turing theorized that computers would one day become";

inline std::filesystem::path real_folder() {
  return lab::environment_variable("GPT2_MODEL").value_or("");
}

// `./lab test --gpu` forgives a skip only if it starts with these two words.
#define SKIP_WITHOUT_REAL_MODEL() \
  if (real_folder().empty())      \
  SKIP_TEST("optional download: set GPT2_MODEL to the full path of openai-community/gpt2")
