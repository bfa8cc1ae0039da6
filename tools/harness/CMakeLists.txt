# The harness for the simulator, built once for all checks. Like the runtime, it is shared and binds
# its functions to itself, so that it is not instrumented and findings point into the check.
lab_glob(sources *.cpp)
add_library(cudalab-harness SHARED ${sources})
# Not SYSTEM: that would come after the real toolkit's headers, which conda puts in CXXFLAGS.
target_include_directories(cudalab-harness PRIVATE ../sim/include)
target_compile_definitions(cudalab-harness PRIVATE __CUDA_LAB_SIM__)
target_compile_options(cudalab-harness PRIVATE -Og)
target_link_libraries(cudalab-harness PRIVATE cudasim-core)
target_link_options(cudalab-harness PRIVATE LINKER:-Bsymbolic-functions)
lab_compile_together(cudalab-harness)
set_target_properties(cudalab-harness PROPERTIES INSTALL_RPATH "$ORIGIN")
install(TARGETS cudalab-harness DESTINATION lib)
