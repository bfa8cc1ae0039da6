if(NOT fmt_FOUND OR NOT nlohmann_json_FOUND OR NOT TARGET lab_support)
  return()
endif()

# Plain C++, so that it is tested without a GPU too.
add_library(bench_report STATIC EXCLUDE_FROM_ALL results.cpp table.cpp json.cpp chart.cpp
            pytorch.cpp)
lab_compile_quickly(bench_report)  # it only prints what was measured
target_include_directories(bench_report PUBLIC "${LAB_ROOT}/tools")
target_link_libraries(bench_report PRIVATE lab_support fmt::fmt nlohmann_json::nlohmann_json)
set_source_files_properties(pytorch.cpp PROPERTIES COMPILE_DEFINITIONS
                            "PYTORCH_PEERS=\"${CMAKE_CURRENT_SOURCE_DIR}/pytorch_peers.py\"")

if(NOT LAB_ACTIVE_BACKEND STREQUAL "gpu")
  return()
endif()

# Some distributions package the libraries apart from nvcc. The stages build without them.
find_package(CUDAToolkit QUIET)
if(TARGET CUDA::cublas)
  lab_glob(sources *.cu ../../../16_gpt2/*.cu)
  list(FILTER sources EXCLUDE REGEX "16_gpt2/main\\.cu$")
  cuda_lab_add_executable(cuda-lab-bench ${sources})
  target_link_libraries(cuda-lab-bench PRIVATE bench_report CUDA::cublas)
  if(TARGET CUDA::nppif AND TARGET CUDA::nppc)
    target_link_libraries(cuda-lab-bench PRIVATE CUDA::nppif CUDA::nppc)
    set_source_files_properties(filter.cu PROPERTIES COMPILE_DEFINITIONS LAB_HAS_NPP)
  else()
    message(STATUS "CUDA Lab: NPP was not found, so the GPU benchmark leaves that rival out")
  endif()
else()
  message(STATUS "CUDA Lab: cuBLAS was not found, so the GPU benchmark is left out")
endif()
