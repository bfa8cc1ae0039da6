#include "../support/program.hpp"
#include "recorded.hpp"
#include "tiny_folder.hpp"

namespace {

lab::ProcessResult run_model(const std::filesystem::path& folder,
                             std::vector<std::string> options) {
  options.insert(options.end(), {"--model", folder});
  lab::Command how;
  how.environment["CUDASIM_CHECKS"] = folder == real_folder() ? "0" : "1";
  return run_stage(options, how);
}

void check_one_line(const lab::ProcessResult& result, const std::string& cause) {
  CAPTURE(result.out, result.err);
  CHECK(result.exit_code == 2);
  CHECK(result.out.empty());
  CHECK(lab::split_lines(result.err).size() == 1);
  CHECK_THAT(result.err, ContainsSubstring(cause));
}

}  // namespace

TEST_CASE("it prints the prompt and then more, the same on every rung") {
  const TinyFolder folder;
  const std::string prompt = "caf\u00e9";
  const lab::ProcessResult last = run_model(folder.path(), {"--prompt", prompt, "--tokens", "3"});
  SKIP_IF_NO_GPU_RAN(last);
  CHECK(last.ok());
  CHECK(lab::starts_with(last.out, prompt));
  CHECK(last.out.size() > prompt.size() + 3);
  CHECK(run_model(folder.path(), {"--prompt", prompt, "--tokens", "3", "--only", "gpt2_separate"})
            .out == last.out);
  CHECK(run_model(folder.path(), {"--prompt", prompt, "--tokens", "0"}).out == prompt + "\n");
}

TEST_CASE("a seed repeats its sampled text, and another gives another") {
  const TinyFolder folder;
  const auto sampled = [&](const char* seed) {
    return run_model(folder.path(),
                     {"--prompt=a", "--tokens=3", "--temperature=2", "--seed", seed});
  };
  const lab::ProcessResult first = sampled("1");
  SKIP_IF_NO_GPU_RAN(first);
  CHECK(first.ok());
  CHECK(sampled("1").out == first.out);
  CHECK(sampled("2").out != first.out);
}

TEST_CASE("a prompt that fills the context gets one more token, and no request goes past that") {
  const TinyFolder folder;
  const std::string full(tiny_folder_shape.context, '\x01');  // a token for each byte
  check_one_line(run_model(folder.path(), {"--prompt", full + '\x01'}), "has 33 tokens");
  check_one_line(run_model(folder.path(), {"--prompt", full, "--tokens", "2"}), "at most 1:");
  const lab::ProcessResult result = run_model(folder.path(), {"--prompt", full});
  SKIP_IF_NO_GPU_RAN(result);
  CHECK(result.ok());
  CHECK(result.out.size() > full.size() + 1);
}

TEST_CASE("a bad prompt, temperature or folder gets one line") {
  TinyFolder folder;
  check_one_line(run_model(folder.path(), {"--prompt", ""}), "--prompt is empty");
  check_one_line(run_model(folder.path(), {"--prompt", "\xFF"}), "UTF-8");
  for (const char* temperature : {"-1", "nan", "0,8", "11"}) {
    check_one_line(run_model(folder.path(), {"--prompt=a", "--temperature", temperature}),
                   "--temperature must be");
  }
  check_one_line(run_model(folder.path() / "config.json", {}), "must be a folder");
  check_one_line(run_model(recorded_folder(), {}), "config.json");

  std::filesystem::resize_file(folder.path() / "model.safetensors", 100'000);
  const lab::ProcessResult cut_off = run_model(folder.path(), {"--prompt=a"});
  SKIP_IF_NO_GPU_RAN(cut_off);
  check_one_line(cut_off, "model.safetensors");

  folder.config["vocab_size"] = "299";
  folder.write();
  check_one_line(run_model(folder.path(), {}), "vocab.json has 300 tokens");
}

TEST_CASE("the real model continues the sentence about Turing") {
  SKIP_WITHOUT_REAL_MODEL();
  const lab::ProcessResult result =
      run_model(real_folder(), {"--prompt", real_prompt, "--tokens", "8"});
  SKIP_IF_NO_GPU_RAN(result);
  CHECK(result.out == std::string(real_prompt) + " the most powerful machines on the planet.\n");
}
