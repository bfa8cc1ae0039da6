add_library(cudasim_rewriter STATIC
  call_rules.cpp command_line.cpp edits.cpp host_bodies.cpp launches.cpp outline.cpp rewriter.cpp
  source.cpp struct_accesses.cpp syntax.cpp unset_locals.cpp unsupported.cpp variables.cpp)
target_include_directories(cudasim_rewriter INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/..")

add_executable(cudasim-compile driver.cpp main.cpp process.cpp toolchain.cpp)
target_link_libraries(cudasim-compile PRIVATE cudasim_rewriter)
lab_compile_together(cudasim_rewriter)
lab_compile_together(cudasim-compile)
target_compile_definitions(cudasim-compile
  PRIVATE CUDASIM_SOURCE_HEADERS="${LAB_ROOT}/tools/sim/include")
