// The pictures and their parts, from reports written here.
#include <string>
#include <vector>

#include "profile/lane_pictures.hpp"
#include "profile/lesson_picture.hpp"
#include "profile/timeline_picture.hpp"
#include "profile/wording.hpp"
#include "profile/work_graph.hpp"
#include "report/parse.hpp"
#include "support/catch.hpp"

using namespace lab;

namespace {

using Indices = std::vector<std::size_t>;

std::size_t shapes(const Panel& panel, const std::string& look) {
  const std::string tag = "<rect class=\"" + look + "\"";
  std::size_t count = 0;
  for (auto at = panel.markup().find(tag); at != std::string::npos; ++count) {
    at = panel.markup().find(tag, at + 1);
  }
  return count - 1;  // the legend has one
}

Panel draw_strided(const std::string& space, std::size_t lanes, std::uint64_t stride) {
  LineAccess access;
  access.kind = "load";
  access.space = space;
  access.width = 4;
  WarpRequest request;
  request.cost.sectors = 1;
  for (std::size_t lane = 0; lane < lanes; ++lane) request.offsets[lane] = lane * stride;
  return draw_request("kernel", access, request);
}

// A copy on stream 1, an event after it, and a kernel on stream 2 that waits for the event.
const char* const two_streams = R"({"format": 1, "timeline": [
  {"id": 1, "kind": "copy", "stream": 1, "direction": "host_to_device", "bytes": 2048},
  {"id": 2, "kind": "event_record", "stream": 1, "after": [1]},
  {"id": 3, "kind": "stream_wait", "stream": 2, "after": [2]},
  {"id": 4, "kind": "kernel", "name": "a<b>", "stream": 2, "after": [3]},
  {"id": 5, "kind": "memset", "stream": 1, "after": [2]},
  {"id": 6, "kind": "host_wait", "name": "cudaDeviceSynchronize", "after": [1, 4, 5]}]})";

}  // namespace

TEST_CASE("A sector picture has each touched sector, each lane's bytes, and the idle lanes") {
  const Panel panel = draw_strided("global", 20, 16);
  CHECK(shapes(panel, "wasted") == 10);
  CHECK(shapes(panel, "solid") == 20);
  CHECK(shapes(panel, "absent") == 12);
}

TEST_CASE("A bank picture queues different words, and joins lanes that share one") {
  const Panel two_way = draw_strided("shared", 32, 8);
  CHECK(shapes(two_way, "solid") == 16);
  CHECK(shapes(two_way, "wasted") == 16);

  const Panel broadcast = draw_strided("shared", 32, 0);
  CHECK(shapes(broadcast, "solid") == 1);
  CHECK_THAT(broadcast.markup(), ContainsSubstring(">×32<"));

  const Panel one_bank = draw_strided("shared", 32, 128);
  CHECK(shapes(one_bank, "solid") + shapes(one_bank, "wasted") == 7);
  CHECK_THAT(one_bank.markup(), ContainsSubstring(">+25<"));
}

TEST_CASE("Waits go through events to the work behind them, and implied waits are left out") {
  const Report report = parse_report(two_streams);
  const std::vector<Work> graph = work_graph(report.timeline, 10);
  REQUIRE(graph.size() == 4);
  CHECK(graph[1].after == Indices{0});
  CHECK(graph[2].after == Indices{0});
  CHECK(graph[3].after == Indices{1, 2});
  CHECK(graph[1].step == graph[2].step);
  CHECK(graph[3].step == 2);
  CHECK(work_graph(report.timeline, 2).size() == 2);

  const std::string markup = draw_timeline(report.timeline).markup();
  CHECK_THAT(markup, ContainsSubstring(">a&lt;b&gt;<"));
  CHECK_THAT(markup, ContainsSubstring(">#4 after 2, 3<"));
}

TEST_CASE("A lesson's comment gives panels and arguments, or an error that says what is wrong") {
  const PictureOrder order = read_picture_order("<!-- x -->\n<!-- picture: a:load b -- -n 5 -->");
  CHECK(order.panels == std::vector<std::string>{"a:load", "b"});
  CHECK(order.arguments == std::vector<std::string>{"-n", "5"});
  CHECK_THROWS_WITH(read_picture_order("# Lesson"), ContainsSubstring("no comment"));
  CHECK_THROWS_WITH(read_picture_order("<!-- picture: -- 5 -->"), ContainsSubstring("no panel"));

  const Report report = parse_report(R"({"format": 1, "kernels": [{"name": "ns::add"}]})");
  CHECK_THROWS_WITH(draw_panel("add", report), ContainsSubstring("is not a panel"));
  CHECK_THROWS_WITH(draw_panel("ns::add#2:load", report), ContainsSubstring("launches ns::add"));
  CHECK_THROWS_WITH(draw_panel("ns::add:shared-load", report), ContainsSubstring("no shared load"));
  CHECK_THROWS_WITH(draw_panel("timeline:streams", report), ContainsSubstring("no stream"));
}

TEST_CASE("Sizes and shares are written briefly, and never rounded up to all") {
  CHECK(size_text(1) == "1 byte");
  CHECK(size_text(4000) == "3.91 KiB");
  CHECK(size_text(1023 * 1024) == "1023 KiB");
  CHECK(size_text(std::uint64_t{1} << 30) == "1 GiB");
  CHECK(share_text(31999, 1000) == "99%");
}
