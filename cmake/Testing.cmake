# Catch2, and lab_add_tests().

lab_find_package(Catch2 catch2)
if(NOT Catch2_FOUND)
  if(LAB_BOOTSTRAP)
    return()
  endif()
  include(FetchContent)
  FetchContent_Declare(Catch2 GIT_REPOSITORY https://github.com/catchorg/Catch2.git
                       GIT_TAG v3.4.0 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(Catch2)
  set(Catch2_FOUND ON)
  set(Catch2_DIR "${catch2_SOURCE_DIR}/extras")
endif()
include("${Catch2_DIR}/Catch.cmake")

# lab_add_tests(NAME SOURCES file... [LIBRARIES target...] [LABELS label...]
#               [DEPENDS target...] [ENVIRONMENT NAME=VALUE...])
#
# Builds one Catch2 program, for the active back end if it has a .cu file, and gives ctest each of
# its test cases. DEPENDS names the programs that the tests run. NAME is a label too, and the
# target tests-LABEL builds all that a label needs.
function(lab_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;LABELS;DEPENDS;ENVIRONMENT")
  if(arg_SOURCES MATCHES "\\.cu(;|$)")
    cuda_lab_add_executable(${name} ${arg_SOURCES})
  else()
    add_executable(${name} ${arg_SOURCES})
    target_compile_options(${name} PRIVATE -O0)  # optimising Catch2's macros takes minutes
  endif()
  target_link_libraries(${name} PRIVATE lab_test_support ${arg_LIBRARIES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  if(arg_DEPENDS)
    add_dependencies(${name} ${arg_DEPENDS})
  endif()

  set(labels ${name} ${arg_LABELS})
  foreach(label IN LISTS labels)
    if(NOT TARGET tests-${label})
      add_custom_target(tests-${label})
    endif()
    add_dependencies(tests-${label} ${name})
  endforeach()

  # catch_discover_tests() flattens lists, so a script that ctest reads sets these properties.
  catch_discover_tests(${name} TEST_PREFIX "${name}: ")
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${name}_properties.cmake")
  file(GENERATE OUTPUT "${script}" CONTENT "
    foreach(test IN LISTS ${name}_TESTS)
      set_tests_properties(\"\${test}\" PROPERTIES LABELS [[${labels}]] TIMEOUT 600
                           ENVIRONMENT [[${arg_ENVIRONMENT}]] SKIP_REGULAR_EXPRESSION SKIPPED:)
    endforeach()\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}")
endfunction()
