add_library(lab_test_support STATIC main.cpp)
lab_compile_quickly(lab_test_support)
target_include_directories(lab_test_support PUBLIC "${LAB_ROOT}/tests")
target_link_libraries(lab_test_support PUBLIC Catch2::Catch2 lab_support)
target_compile_definitions(lab_test_support PUBLIC LAB_SOURCE_DIR="${LAB_ROOT}"
                                                   LAB_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
if(TARGET Catch2::Catch2WithMain AND NOT Catch2_VERSION MATCHES "^2")
  target_compile_definitions(lab_test_support PUBLIC LAB_CATCH2_V3)
endif()
