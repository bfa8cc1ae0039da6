# Most of our code waits for other programs, while a student waits for it to be built.

option(LAB_QUICK_BUILD "Build the code that is not optimised with Clang and gold, where they are" OFF)
find_program(LAB_GOLD ld.gold)

# Sets RESULT to Clang, with the options that give it the C++ compiler's own libraries.
# Its warnings differ from version to version, so they are left to .ci/lint.
function(_lab_clang_as_our_compiler result)
  set(command "${LAB_CLANG}" -w -nostdlibinc)
  foreach(folder IN LISTS CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
    if(NOT EXISTS "${folder}/stdarg.h" AND NOT folder MATCHES "include-fixed")  # GCC's alone
      list(APPEND command -idirafter "${folder}")
    endif()
  endforeach()
  set(${result} "${command}" PARENT_SCOPE)
endfunction()

# Builds TARGET with no optimisation, for which Clang needs little more than half of GCC's time.
# Flags that the user chose for GCC might mean nothing to Clang, so with any it is not used.
function(lab_compile_quickly target)
  target_compile_options(${target} PRIVATE -O0)
  if(LAB_QUICK_BUILD AND LAB_CLANG AND NOT CMAKE_CXX_FLAGS AND NOT CMAKE_CROSSCOMPILING)
    _lab_clang_as_our_compiler(clang)
    set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
                 sh "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/swap_compiler.sh"
                 ${CMAKE_CXX_COMPILER_LAUNCHER} ${clang} --instead-of)
    if(LAB_GOLD)
      target_link_options(${target} PRIVATE -fuse-ld=gold)
    endif()
  endif()
endfunction()
