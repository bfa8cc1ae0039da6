// A libFuzzer target: whatever the bytes, the rewriter refuses them or keeps their lines.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "compiler/host_bodies.hpp"
#include "compiler/refusal.hpp"
#include "compiler/rewriter.hpp"
#include "compiler/unsupported.hpp"
#include "properties.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace cudasim::compiler;
  const std::string_view text(reinterpret_cast<const char*>(bytes), size);
  const Source source(text);
  merge_host_bodies(Source(text.substr(0, size / 2)), Source(text.substr(size / 2)));
  try {
    for (const Purpose purpose : {Purpose::run, Purpose::diagnose}) {
      const std::string result = rewrite(source, purpose);
      if (purpose == Purpose::run && line_count(result) != line_count(text)) std::abort();
      if (!has_cuda(source) && result != text) std::abort();
    }
    refuse_unsupported_headers(source);
    refuse_unsupported_names(std::string(text));
  } catch (const Refusal&) {
    return 0;
  }
  return 0;
}
