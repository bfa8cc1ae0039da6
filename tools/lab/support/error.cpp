#include "support/error.hpp"

#include <cerrno>
#include <system_error>

namespace lab {

Error system_failure(const std::string& action) {
  const int code = errno;
  return Error(action + ": " + std::generic_category().message(code));
}

}  // namespace lab
