# Builds the .cu and .cpp files of the including folder into a program with the folder's name.

include("${CMAKE_CURRENT_LIST_DIR}/Project.cmake")

get_filename_component(stage "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
lab_glob(sources *.cu *.cpp)
cuda_lab_add_executable(${stage} ${sources})
set_target_properties(${stage} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
