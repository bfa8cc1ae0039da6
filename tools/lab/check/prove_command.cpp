#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "build/locations.hpp"
#include "check/commands.hpp"
#include "check/proof.hpp"
#include "course/catalogue.hpp"
#include "support/parallel.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

std::vector<Exercise> resolve_all(const std::vector<std::string>& words) {
  if (words.empty()) return Catalogue(course_root()).exercises();
  std::vector<Exercise> exercises;
  for (const std::string& word : words) {
    for (Exercise& exercise : exercises_named(word)) exercises.push_back(std::move(exercise));
  }
  return exercises;
}

void print_claims(const Exercise& exercise, const std::vector<Claim>& claims, bool verbose) {
  fmt::print("{}\n", styled(exercise.name, Style::bold));
  for (const Claim& claim : claims) {
    fmt::print("  {}  {}\n",
               claim.holds ? styled("true ", Style::green) : styled("FALSE", Style::red),
               claim.text);
    if (claim.holds && !verbose) continue;
    for (const std::string& line : split_lines(claim.evidence)) fmt::print("         {}\n", line);
  }
  std::fflush(stdout);
}

}  // namespace

Status prove_exercises(const ProveOptions& options) {
  choose_backend(Backend::sim);
  const std::vector<Exercise> exercises = resolve_all(options.exercises);
  if (exercises.empty()) throw Error("there is no exercise to prove");

  std::mutex printing;
  std::size_t sound = 0;
  parallel_for(exercises.size(), [&](std::size_t i) {
    const std::vector<Claim> claims = prove(Checker(), exercises[i], options.seed);
    const std::lock_guard lock(printing);
    print_claims(exercises[i], claims, options.verbose);
    if (std::all_of(claims.begin(), claims.end(), [](const Claim& claim) { return claim.holds; }))
      ++sound;
  });
  fmt::print("Proved {} of {}, with --seed {}.\n", sound, count_of(exercises.size(), "exercise"),
             options.seed);
  return sound == exercises.size() ? Status::ok : Status::wrong;
}

}  // namespace lab
