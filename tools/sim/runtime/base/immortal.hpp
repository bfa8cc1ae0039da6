#pragma once

namespace cudasim {

// The one T of the process. It is never destroyed, because the program's static destructors still
// call the runtime, and the report is written after them.
template <typename T>
T& immortal() {
  static T& instance = *new T();
  return instance;
}

}  // namespace cudasim
