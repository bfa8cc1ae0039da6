// Places in the running program, and the source lines that they stand for.
#pragma once

#include <cstdint>
#include <string>

namespace cudasim {

// Dense, from 1; 0 is nowhere.
using SiteId = std::uint32_t;

struct SourceLine {
  std::string file;
  int line = 0;
};

// The site of the instruction at `pc`. The first time, that must be on the calling thread's stack.
SiteId site_at(const void* pc);

// The site of the present call stack as a whole, for calls made through helper functions.
SiteId calling_site();

// The innermost line of a site that is the program's own, and not a library's. Slow: it reads the
// debug information, so call it only to report.
SourceLine locate(SiteId site);

// "file:line", with the file relative to the working folder if it is inside it.
std::string describe(const SourceLine& place);

// "file:line", followed by the caller's where that line is in a header.
std::string describe(SiteId site);

}  // namespace cudasim
