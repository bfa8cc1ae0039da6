#pragma once

#include <string>

#include "support/error.hpp"

namespace lab {

struct NewOptions {
  std::string stage;
  std::string name;
  std::string private_folder;  // empty: the course itself
};

// `./lab new`: a small exercise that passes its proof, for the instructor to make their own.
Status new_exercise(const NewOptions& options);

}  // namespace lab
