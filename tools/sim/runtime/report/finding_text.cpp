#include "report/finding_text.hpp"

#include <fmt/format.h>

#include <sstream>

#include "report/source_text.hpp"

namespace cudasim {
namespace {

// Empty if the file is gone.
std::string quote(const SourceLine& place) {
  std::istringstream file(source_text(place.file));
  std::string text;
  for (int line = 0; line < place.line; ++line) std::getline(file, text);
  const std::size_t first = text.find_first_not_of(" \t\r");
  if (!file || first == std::string::npos) return {};
  constexpr std::size_t longest = 200;
  const std::size_t length = text.find_last_not_of(" \t\r") + 1 - first;
  return fmt::format("{:>5} | {}\n", place.line, text.substr(first, std::min(length, longest)));
}

}  // namespace

std::string text_of(const Finding& finding) {
  const Explanation& explanation = finding.explanation;
  std::string text =
      fmt::format("{}: {}: {}\n", describe(finding.place),
                  is_warning(finding.kind) ? "warning" : "error", explanation.message);
  if (finding.kind == FindingKind::unsupported) return text;
  text += quote(finding.place);
  for (const std::string& detail : explanation.details) text += fmt::format("  {}\n", detail);
  if (finding.count > 1)
    text += fmt::format("  {} times in all; this is the first\n", finding.count);
  if (explanation.other_site != 0) {
    const SourceLine other = locate(explanation.other_site);
    text += fmt::format("{}: note: {}\n{}", describe(other), explanation.other_side, quote(other));
  }
  return text + fmt::format("  cure: {}\n", explanation.cure);
}

}  // namespace cudasim
