cmake_minimum_required(VERSION 3.22)
project(CudaLab VERSION 1.0.0 DESCRIPTION "A CUDA course that runs with or without a GPU"
        LANGUAGES CXX)

include(cmake/Project.cmake)

# Through FetchContent, another project wants cuda_lab_add_executable() and none of the course.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

add_subdirectory(tools/lab)
lab_find_stage_libraries()  # even with no back end yet, so that ./lab installs them
if(LAB_ACTIVE_BACKEND)
  lab_add_subdirectories("[0-9][0-9]_*")
  lab_add_subdirectories("tools/bench")
  option(BUILD_TESTING "Build the tests" ON)
  if(BUILD_TESTING)
    enable_testing()
    lab_add_subdirectories("tests")
  endif()
  # All that depends on the back end, without the tools and tests that are the same for both.
  get_property(programs GLOBAL PROPERTY LAB_CUDA_PROGRAMS)
  add_custom_target(cuda-programs)
  if(programs)
    add_dependencies(cuda-programs ${programs})
  endif()
endif()
if(TARGET cuda-lab AND TARGET cudasim)
  include(cmake/Install.cmake)
endif()
lab_report_missing()
