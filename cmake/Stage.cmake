# Builds the .cu and .cpp files of the including folder into a program with the folder's name,
# and those in its files/ folder, if it has one, into the library NAME_files.

include("${CMAKE_CURRENT_LIST_DIR}/Project.cmake")

get_filename_component(stage "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
lab_glob(files_sources files/*.cpp)
if(files_sources)
  lab_find_stage_libraries()
  if(LAB_STAGE_FILES_LACK)
    set(advice "needs packages that are missing: sudo apt-get install ${LAB_STAGE_FILES_LACK}")
    if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
      message(FATAL_ERROR "${stage} ${advice}")
    endif()
    message(STATUS "CUDA Lab: ${stage} is left out, as it ${advice}")
    set_property(GLOBAL APPEND PROPERTY LAB_STAGES_LEFT_OUT ${stage})
    return()
  endif()
  lab_add_stage_files(${stage}_files ${files_sources})
endif()

lab_glob(sources *.cu *.cpp)
cuda_lab_add_executable(${stage} ${sources})
target_link_libraries(${stage} PRIVATE $<TARGET_NAME_IF_EXISTS:${stage}_files>)
set_target_properties(${stage} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
