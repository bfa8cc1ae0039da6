// Markdown as lines for a terminal. No control character of the author's gets through.
#pragma once

#include <filesystem>

#include "markup/markdown.hpp"
#include "markup/wrap.hpp"

namespace lab {

// A link's address is shown after its words. One to a file is taken to start from `folder`.
Lines typeset(const MarkdownNode& document, std::size_t width,
              const std::filesystem::path& folder = {});

}  // namespace lab
