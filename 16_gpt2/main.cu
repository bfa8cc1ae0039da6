// Stage 16: GPT-2 continues a text, on the course's own kernels.
#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <iostream>
#include <limits>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "../common/device.cuh"
#include "../common/ladder.hpp"
#include "files/read_weights.hpp"
#include "files/tokenizer.hpp"
#include "model.cuh"
#include "random_weights.hpp"
#include "tiny_check.cuh"

constexpr Option seed_option{"--seed", "gives other random tokens"};
constexpr Option tokens_option{"--tokens", "how many tokens to add to the text"};
constexpr Option model_option{"--model",
                              "a folder with GPT-2's files; without it, a tiny model is checked"};
constexpr Option prompt_option{"--prompt", "the text to continue"};
constexpr Option temperature_option{"--temperature",
                                    "above 0, tokens are drawn at random; try 0.8"};

constexpr const char* usual_prompt = "Alan Turing theorized that computers would one day become";

unsigned read_seed(const Arguments& arguments) {
  return arguments.number(seed_option.name, 1, 0, std::numeric_limits<unsigned>::max());
}

int check_tiny_model(const Arguments& arguments, const std::vector<ModelRung>& rungs) {
  for (const Option& option : {prompt_option, temperature_option}) {
    if (arguments.text(option.name)) cannot_run(std::string(option.name) + " needs --model too");
  }
  const std::size_t tokens = arguments.number(tokens_option.name, 5, 0, tiny_shape.context);
  const unsigned seed = read_seed(arguments);
  require_gpu();

  const Weights weights = random_weights(tiny_shape);
  std::printf("A tiny model reads %zu tokens, and gives %u logits for each\n", tokens,
              tiny_shape.vocabulary);
  for (const ModelRung& rung : rungs) {
    if (!check_against_cpu(rung, weights, tokens, seed)) return exit_wrong;
  }
  return 0;
}

// What to do with the real model. All of it is checked before the weights are read.
struct Request {
  std::vector<int> prompt;
  std::size_t tokens;
  float temperature;
  unsigned seed;
};

Request read_request(const Arguments& arguments, const Tokenizer& tokenizer, Shape shape) {
  if (tokenizer.size() != shape.vocabulary) {
    cannot_run("vocab.json has " + std::to_string(tokenizer.size()) +
               " tokens, but config.json says " + std::to_string(shape.vocabulary));
  }
  const std::vector<int> prompt =
      tokenizer.encode(arguments.text(prompt_option.name).value_or(usual_prompt));
  if (prompt.empty()) cannot_run("--prompt is empty: give the model some text to continue");

  // The last token that the model adds is never read, and so needs no place in the context.
  const std::string sizes = "the prompt has " + std::to_string(prompt.size()) +
                            " tokens, and the model's context holds " +
                            std::to_string(shape.context);
  if (prompt.size() > shape.context) cannot_run("--prompt is too long: " + sizes);
  const std::size_t room = shape.context + 1 - prompt.size();
  const std::size_t tokens = arguments.number(tokens_option.name, std::min<std::size_t>(room, 20),
                                              0, std::numeric_limits<int>::max());
  if (tokens > room) cannot_run("--tokens can be at most " + std::to_string(room) + ": " + sizes);
  return {prompt, tokens, arguments.real(temperature_option.name, 0, 0, 10), read_seed(arguments)};
}

// Prints each token as soon as it is known, and returns how many there were.
std::size_t generate(Model& model, const Tokenizer& tokenizer, const Request& request) {
  std::mt19937 random(request.seed);
  std::uniform_real_distribution<float> chance(0, 1);
  for (const int token : request.prompt) {
    model.read(token);
    std::cout << tokenizer.decode(token) << std::flush;
  }

  std::size_t added = 0;
  for (; added < request.tokens; ++added) {
    const bool is_last = added + 1 == request.tokens;
    const int token = model.choose({request.temperature, chance(random)}, !is_last);
    if (token == tokenizer.end_of_text()) break;
    std::cout << tokenizer.decode(token) << std::flush;
  }
  std::cout << '\n' << std::flush;
  return added;
}

void run_real_model(const Arguments& arguments, const std::string& folder, const ModelRung& rung) {
  if (!std::filesystem::is_directory(folder))
    cannot_run("--model must be a folder with GPT-2's files, not '" + folder + "'");
  const Shape shape = read_shape(folder);
  const Tokenizer tokenizer(folder);
  const Request request = read_request(arguments, tokenizer, shape);
  const cudaDeviceProp device = require_gpu();
  Model model(read_weights(folder), rung.launches);

  const auto start = std::chrono::steady_clock::now();
  const std::size_t added = generate(model, tokenizer, request);
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  if (is_simulator(device)) return;
  std::fprintf(stderr, "%s: %zu tokens in %.3f s\n", rung.name, added, seconds.count());
}

int main(int argc, char** argv) {
  const Arguments arguments(
      argc, argv,
      {seed_option, tokens_option, model_option, prompt_option, temperature_option, only_option});
  const std::vector<ModelRung> rungs = chosen_rungs(arguments, model_ladder);
  const auto& folder = arguments.text(model_option.name);
  if (!folder) return check_tiny_model(arguments, rungs);
  try {
    run_real_model(arguments, *folder, rungs.back());
  } catch (const std::runtime_error& error) {
    cannot_run(error.what());
  }
  return 0;
}
