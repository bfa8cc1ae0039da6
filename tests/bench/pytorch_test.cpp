#include "bench/gpu/pytorch.hpp"

#include "support/catch.hpp"

using namespace bench;

TEST_CASE("PyTorch's timings join their own race, and a target waits for its rival") {
  const std::vector<PeerRace> ours{
      {{"small", {{"ours", 100, 1}}, {}}, "work:1", {{"ours", {"in a graph"}, 1.5}}},
      {{"large", {{"ours", 800, 4}}, {}}, "work:8", {{"ours", {"in a graph"}, 1.5}}}};
  const std::vector<Race> races = with_peers(ours, "work:1\teager\t9\nwork:8\tin a graph\t10.5\n");
  REQUIRE(races.size() == 2);
  CHECK(races[0].timings.back().name == "eager");
  CHECK(races[0].targets.empty());

  const std::vector<Verdict> verdicts = judge({"card", "13.0", 1, races});
  REQUIRE(verdicts.size() == 1);
  CHECK(verdicts[0].ratio() == 10.5 / 4);
  CHECK(verdicts[0].rival.bytes == 800);
  CHECK(with_peers(ours, "")[1].timings.size() == 1);
}
