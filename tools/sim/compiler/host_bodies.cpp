#include "host_bodies.hpp"

#include <map>
#include <tuple>

#include "edits.hpp"
#include "outline.hpp"

namespace cudasim::compiler {
namespace {

// File, line and head. Functions that one macro defines may share all three, and pair up in order.
using Identity = std::tuple<std::string_view, std::uint32_t, std::string>;

Identity identify(const Source& source, const Function& function) {
  const Position& position = source[function.name].position;
  return {position.file, position.line, source.spell({function.name, function.head.end})};
}

std::string line_marker(const Position& position) {
  return "\n# " + std::to_string(position.line) + " \"" + std::string(position.file) +
         (position.in_library ? "\" 3\n" : "\"\n");
}

// The tokens with their own line breaks, placed on their own line.
std::string quote_lines(const Source& source, Range range) {
  const char* begin = source[range.begin].text.data();
  const std::string_view last = source[range.end - 1].text;
  return line_marker(source[range.begin].position) + std::string(begin, last.data() + last.size());
}

}  // namespace

std::string merge_host_bodies(const Source& device, const Source& host) {
  std::multimap<Identity, Range> host_bodies;
  for (const Function& function : make_outline(host).functions) {
    if (!function.body.empty()) host_bodies.emplace(identify(host, function), function.body);
  }

  Edits edits(device);
  for (const Function& function : make_outline(device).functions) {
    if (function.body.empty() || is_device_only(function.space) ||
        device[function.name].position.in_library)
      continue;
    const Identity identity = identify(device, function);
    const auto found = host_bodies.lower_bound(identity);
    if (found == host_bodies.end() || found->first != identity) continue;
    const Range body = found->second;
    host_bodies.erase(found);
    if (host.spell(body) == device.spell(function.body)) continue;

    const std::size_t last = function.body.end - 1;
    const std::string host_body = quote_lines(host, body) + line_marker(device[last].position);
    if (function.space == Space::host) {
      edits.erase(function.body);
      edits.insert_after(last, host_body);
    } else {
      edits.insert_before(function.body.begin, "{ if (::cudasim::in_kernel()) ");
      edits.insert_after(last, " else " + host_body + "}");
    }
  }
  return edits.apply();
}

}  // namespace cudasim::compiler
