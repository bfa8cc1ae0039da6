// The fenced blocks of a lesson, and what each kind promises:
//
//   cpp file=PATH    lines of that file, perhaps dedented; a line "// ..." stands for any lines
//   console          "$ " lines are commands, the rest their output; "..." stands for any lines
//   diff file=PATH   an edit that holds for the next console block
//   sh, text         commands with no output, and diagrams
//
// A PATH starts from the page's folder, and commands from the root of the course.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace lab::lessons {

using Lines = std::vector<std::string>;

struct Block {
  std::string kind;
  std::string file;
  Lines lines;
  std::size_t line_number = 0;  // of the opening fence
};

// Throws Error for a block that is not closed, or not of one of the kinds above.
std::vector<Block> read_blocks(const std::string& markdown);

bool is_excerpt(const Lines& listing, const Lines& source);

struct Session {
  std::string script;
  Lines output;
};

Session read_session(const Lines& console);

bool is_output(const Lines& shown, const Lines& actual);

// Throws Error unless the lines that the diff replaces occur exactly once.
Lines apply_edit(const Lines& diff, Lines source);

}  // namespace lab::lessons
