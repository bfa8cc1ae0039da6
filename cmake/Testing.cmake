# Catch2, and lab_add_tests().

find_package(Catch2 QUIET)
if(NOT Catch2_FOUND)
  if(LAB_BOOTSTRAP)
    lab_note_missing(catch2)
    return()
  endif()
  lab_download(Catch2 https://github.com/catchorg/Catch2.git v3.4.0)
  set(Catch2_DIR "${catch2_SOURCE_DIR}/extras")
endif()
include("${Catch2_DIR}/Catch.cmake")

# Version 2 is one large header.
if(Catch2_VERSION MATCHES "^2")
  get_target_property(catch_folders Catch2::Catch2 INTERFACE_INCLUDE_DIRECTORIES)
  lab_precompile_quickly(catch_header "${LAB_ROOT}/tests/support/precompiled.hpp" ${catch_folders})
endif()

# Makes `./lab test LABEL` build the targets that follow, through the target tests-LABEL.
function(lab_label_needs label)
  if(NOT TARGET tests-${label})
    add_custom_target(tests-${label})
    set_property(GLOBAL APPEND PROPERTY LAB_TEST_LABELS ${label})
  endif()
  add_dependencies(tests-${label} ${ARGN})
endfunction()

function(lab_write_labels)
  get_property(labels GLOBAL PROPERTY LAB_TEST_LABELS)
  list(SORT labels)
  list(JOIN labels "\n" lines)
  file(WRITE "${PROJECT_BINARY_DIR}/test-labels.txt" "${lines}\n")
endfunction()

# lab_add_tests(NAME SOURCES file... [LIBRARIES target...] [LABELS label...]
#               [DEPENDS target...] [ENVIRONMENT NAME=VALUE...])
#
# Builds one Catch2 program, for the active back end if it has a .cu file, and gives ctest each of
# its test cases. DEPENDS names the programs that the tests run. NAME is a label too.
function(lab_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;LABELS;DEPENDS;ENVIRONMENT")
  set(resource "")
  if(arg_SOURCES MATCHES "\\.cu(;|$)")
    if(LAB_ACTIVE_BACKEND STREQUAL "gpu")
      set(resource gpu)  # one at a time, as a test may fill the card
    endif()
    cuda_lab_add_executable(${name} ${arg_SOURCES})
    if(LAB_ACTIVE_BACKEND STREQUAL "sim")
      set(cuda_sources ${arg_SOURCES})
      list(FILTER cuda_sources INCLUDE REGEX "\\.cu$")
      set_property(SOURCE ${cuda_sources} APPEND PROPERTY COMPILE_OPTIONS --checked-only)
    endif()
  else()
    add_executable(${name} ${arg_SOURCES})
    lab_compile_quickly(${name} PRECOMPILED catch_header)  # optimising Catch2's macros takes minutes
    lab_compile_together(${name})
  endif()
  target_link_libraries(${name} PRIVATE lab_test_support ${arg_LIBRARIES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  if(arg_DEPENDS)
    add_dependencies(${name} ${arg_DEPENDS})
  endif()

  set(labels ${name} ${arg_LABELS})
  foreach(label IN LISTS labels)
    lab_label_needs(${label} ${name})
  endforeach()

  # catch_discover_tests() flattens lists, so a script that ctest reads sets these properties.
  catch_discover_tests(${name} TEST_PREFIX "${name}/")
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${name}_properties.cmake")
  file(GENERATE OUTPUT "${script}" CONTENT "
    foreach(test IN LISTS ${name}_TESTS)
      set_tests_properties(\"\${test}\" PROPERTIES LABELS [[${labels}]] TIMEOUT 600
                           RESOURCE_LOCK [[${resource}]] FAIL_REGULAR_EXPRESSION [[No tests ran]]
                           ENVIRONMENT [[${arg_ENVIRONMENT}]] SKIP_REGULAR_EXPRESSION SKIPPED:)
    endforeach()\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}")
endfunction()
