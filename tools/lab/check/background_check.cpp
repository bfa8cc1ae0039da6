#include "check/background_check.hpp"

#include <utility>

#include "support/interrupt.hpp"

namespace lab {
namespace {

template <typename T>
bool is_ready(const std::future<T>& work) {
  return work.valid() && work.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace

BackgroundCheck::BackgroundCheck(const Exercise& exercise, fs::path file,
                                 const CheckOptions& options, bool has_gpu)
    : exercise_(exercise),
      file_(std::move(file)),
      options_(options),
      has_gpu_(has_gpu),
      on_simulator_(
          std::async(std::launch::async, [this] { return assess(exercise_, file_, options_); })) {}

BackgroundCheck::~BackgroundCheck() {
  if (!is_running()) return;
  const StopChildren stop;
  if (on_simulator_.valid()) on_simulator_.wait();
  if (on_gpu_.valid()) on_gpu_.wait();
}

bool BackgroundCheck::collect() {
  if (is_ready(on_gpu_)) {
    text_ += on_gpu_.get();
    return true;
  }
  if (!is_ready(on_simulator_)) return false;
  const Verdict& reached = verdict_.emplace(on_simulator_.get());
  text_ = verdict_text(exercise_, file_, reached, options_);
  if (has_gpu_ && reached.status == VerdictStatus::passed) {
    on_gpu_ = std::async(std::launch::async, [this, seed = reached.seed] {
      std::string opinion;
      give_second_opinion(exercise_, file_, seed, options_,
                          [&](const std::string& line) { opinion += line; });
      return opinion;
    });
  }
  return true;
}

}  // namespace lab
