# A project of somebody else's that tests its kernels with or without a GPU.
cmake_minimum_required(VERSION 3.22)
project(Squares LANGUAGES CXX)

set(CUDA_LAB_URL "" CACHE STRING "CUDA Lab's git URL; leave it empty to use an installed copy")
set(CUDA_LAB_TAG main CACHE STRING "The branch, tag or commit to take from there")

if(CUDA_LAB_URL)
  include(FetchContent)
  FetchContent_Declare(CudaLab GIT_REPOSITORY "${CUDA_LAB_URL}" GIT_TAG "${CUDA_LAB_TAG}")
  FetchContent_MakeAvailable(CudaLab)
else()
  find_package(CudaLab 1.0 REQUIRED)
endif()

cuda_lab_add_executable(squares squares.cu)

enable_testing()
add_test(NAME squares COMMAND squares)
