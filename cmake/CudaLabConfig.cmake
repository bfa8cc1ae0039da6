# find_package(CudaLab) gives cuda_lab_add_executable(), for the back end that LAB_BACKEND names.

include("${CMAKE_CURRENT_LIST_DIR}/CudaLabTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Backend.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddExecutable.cmake")
