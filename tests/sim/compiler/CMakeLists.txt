if(NOT LAB_HAS_SIMULATOR)
  return()
endif()

lab_add_tests(sim_compiler SOURCES launcher_test.cpp rewriter_test.cpp unset_locals_test.cpp
              LIBRARIES cudasim_rewriter LABELS sim DEPENDS cudasim cudasim-compile)
target_compile_definitions(sim_compiler PRIVATE CXX_COMPILER="${CMAKE_CXX_COMPILER}")

# Built only on request. It has its own, instrumented, copy of the rewriter.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  get_target_property(sources cudasim_rewriter SOURCES)
  list(TRANSFORM sources PREPEND "${LAB_ROOT}/tools/sim/compiler/")
  add_executable(fuzz_rewriter EXCLUDE_FROM_ALL fuzz_rewriter.cpp ${sources})
  target_include_directories(fuzz_rewriter PRIVATE "${LAB_ROOT}/tools/sim")
  target_compile_options(fuzz_rewriter PRIVATE -O1 -g -fsanitize=fuzzer,address,undefined)
  target_link_options(fuzz_rewriter PRIVATE -fsanitize=fuzzer,address,undefined)
endif()
