lab_add_library(build LIBRARIES lab_support ${CMAKE_DL_LIBS})
target_compile_definitions(lab_build PRIVATE LAB_SOURCE_DIR="${LAB_ROOT}"
  LAB_CXX="${CMAKE_CXX_COMPILER}" LAB_CLANG="${LAB_CLANG}"
  LAB_SIMULATOR_LACKS="${LAB_SIMULATOR_LACKS}")
