// What each of watch's keys shows, set for a width.
#pragma once

#include "check/desk.hpp"
#include "check/verdict.hpp"
#include "markup/wrap.hpp"

namespace lab {

// The hints seen so far, with the latest first.
Lines hints_page(const Exercise& exercise, std::size_t seen, std::size_t width);

Lines counts_page(const Verdict& verdict, std::size_t width);

struct ListPage {
  Lines lines;
  std::size_t chosen_line = 0;
};

ListPage list_page(const Desk& desk, const Exercise& chosen, std::size_t width);

}  // namespace lab
