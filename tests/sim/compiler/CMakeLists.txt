if(NOT LAB_HAS_SIMULATOR)
  return()
endif()

lab_glob(sources *_test.cpp)
lab_add_tests(sim_compiler SOURCES ${sources}
              LIBRARIES cudasim_text LABELS sim DEPENDS cudasim cudasim-compile)
target_compile_definitions(sim_compiler PRIVATE CXX_COMPILER="${CMAKE_CXX_COMPILER}"
                           PROGRAMS="${CMAKE_CURRENT_SOURCE_DIR}/programs" GENERATOR="${CMAKE_GENERATOR}")
