// What the benchmark measured, and the three forms in which it is written.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace bench {

struct Timing {
  std::string name;
  std::size_t bytes;  // read and written
  double milliseconds;

  double gigabytes_per_second() const { return static_cast<double>(bytes) / milliseconds / 1e6; }
};

// `ours` must be at least `least_ratio` times as fast as the fastest of `rivals`.
struct Target {
  std::string ours;
  std::vector<std::string> rivals;
  double least_ratio;
};

// The size of work that bytes do not measure, such as {0.137, "TFLOP"}.
struct Amount {
  double count;
  std::string unit;

  double per_second(const Timing& timing) const { return count / timing.milliseconds * 1e3; }
};

// Several ways to do one piece of work, timed in turn.
struct Race {
  std::string work;
  std::vector<Timing> timings;
  std::vector<Target> targets;
  std::optional<Amount> amount = std::nullopt;  // without one, speeds are in GB/s
};

struct Results {
  std::string device;
  std::string cuda_version;
  double peak_gigabytes_per_second;
  std::vector<Race> races;
};

struct Verdict {
  std::string work;
  Timing ours;
  Timing rival;
  double least_ratio;
  std::string label;  // the work, and which of our rungs it is if several have a target

  double ratio() const { return rival.milliseconds / ours.milliseconds; }
  bool met() const { return ratio() >= least_ratio; }
};

// One for each target. Throws std::out_of_range if a target names something that was not timed.
std::vector<Verdict> judge(const Results& results);

std::string as_markdown(const Results& results);
std::string as_json(const Results& results);
std::string as_svg(const Results& results);

}  // namespace bench
