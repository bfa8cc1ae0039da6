# Most of our code waits for other programs, while a student waits for it to be built.

option(LAB_QUICK_BUILD "Build the code that is not optimised with Clang and gold, where they are" OFF)
find_program(LAB_GOLD ld.gold)

# Sets RESULT to Clang, with the options that give it the C++ compiler's own libraries, or to nothing.
# Its warnings differ from version to version, so they are left to .ci/lint.
function(_lab_quick_compiler result)
  set(${result} "" PARENT_SCOPE)
  # Flags that the user chose for GCC might mean nothing to Clang.
  if(NOT LAB_QUICK_BUILD OR NOT LAB_CLANG OR CMAKE_CXX_FLAGS OR CMAKE_CROSSCOMPILING)
    return()
  endif()
  set(command "${LAB_CLANG}" -w -pthread -nostdlibinc)
  foreach(folder IN LISTS CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
    if(NOT EXISTS "${folder}/stdarg.h" AND NOT folder MATCHES "include-fixed")  # GCC's alone
      list(APPEND command -idirafter "${folder}")
    endif()
  endforeach()
  set(${result} "${command}" PARENT_SCOPE)
endfunction()

# lab_precompile_quickly(NAME HEADER [FOLDER...]) adds the target NAME, for the function below.
# CMake's own precompiled headers would be made for the C++ compiler, and not for Clang.
function(lab_precompile_quickly name header)
  _lab_quick_compiler(clang)
  if(NOT clang)
    return()
  endif()
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}.pch")
  list(TRANSFORM ARGN PREPEND -idirafter OUTPUT_VARIABLE folders)
  add_custom_command(OUTPUT "${output}" DEPENDS "${header}" "${LAB_CLANG}" DEPFILE "${output}.d" VERBATIM
    COMMAND ${clang} ${folders} -std=c++${CMAKE_CXX_STANDARD} -x c++-header "${header}"
            -MD -MF "${output}.d" -o "${output}")
  add_custom_target(${name} DEPENDS "${output}")
  set_property(TARGET ${name} PROPERTY LAB_OPTIONS -include-pch "${output}")
endfunction()

# lab_compile_quickly(TARGET [PRECOMPILED name])
#
# Builds TARGET with no optimisation, for which Clang needs little more than half of GCC's time.
function(lab_compile_quickly target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" PRECOMPILED "")
  target_compile_options(${target} PRIVATE -O0)
  _lab_quick_compiler(clang)
  if(NOT clang)
    return()
  endif()
  if(TARGET "${arg_PRECOMPILED}")
    get_target_property(options ${arg_PRECOMPILED} LAB_OPTIONS)
    list(APPEND clang ${options})
    add_dependencies(${target} ${arg_PRECOMPILED})
  endif()
  set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
               sh "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/swap_compiler.sh"
               ${CMAKE_CXX_COMPILER_LAUNCHER} ${clang} --instead-of)
  if(LAB_GOLD)
    target_link_options(${target} PRIVATE -fuse-ld=gold)
  endif()
endfunction()
