# Chooses between the GPU and the simulator, and the architectures to compile for.
#
# Sets LAB_ACTIVE_BACKEND to "gpu" or "sim", and enables the CUDA language for the GPU.

set(LAB_BACKEND auto CACHE STRING "Where kernels run: auto, gpu or sim")
set_property(CACHE LAB_BACKEND PROPERTY STRINGS auto gpu sim)
if(NOT LAB_BACKEND MATCHES "^(auto|gpu|sim)$")
  message(FATAL_ERROR "LAB_BACKEND is '${LAB_BACKEND}'; it must be auto, gpu or sim.")
endif()

# Sets RESULT to the architectures of the cards in this machine, such as 90-real. CMake's own
# "native" needs version 3.24, and is an error where there is no card.
function(_lab_present_architectures result)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE answer RESULT_VARIABLE status ERROR_QUIET TIMEOUT 20)
  set(architectures "")
  if(status EQUAL 0)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" architectures "${answer}")
    list(TRANSFORM architectures REPLACE "\\.([0-9])" "\\1-real")
    list(REMOVE_DUPLICATES architectures)
  endif()
  set(${result} "${architectures}" PARENT_SCOPE)
endfunction()

set(LAB_ACTIVE_BACKEND sim)
if(NOT LAB_BACKEND STREQUAL "sim")
  _lab_present_architectures(_lab_architectures)
  if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
    find_program(CMAKE_CUDA_COMPILER nvcc PATHS ENV CUDA_HOME ENV CUDA_PATH /usr/local/cuda
                 PATH_SUFFIXES bin)
  endif()

  if(CMAKE_CUDA_COMPILER OR DEFINED ENV{CUDACXX})
    if(LAB_BACKEND STREQUAL "gpu" OR _lab_architectures)
      set(LAB_ACTIVE_BACKEND gpu)
    endif()
  elseif(LAB_BACKEND STREQUAL "gpu")
    message(FATAL_ERROR "LAB_BACKEND is gpu, but nvcc was not found. Install the CUDA toolkit, "
                        "set CUDACXX to its nvcc, or choose -DLAB_BACKEND=sim.")
  endif()
endif()

if(LAB_ACTIVE_BACKEND STREQUAL "gpu")
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    if(NOT _lab_architectures)
      # No card to ask: machine code from Turing to Hopper, and PTX for whatever is newer.
      set(_lab_architectures 75-real 80-real 90)
    endif()
    set(CMAKE_CUDA_ARCHITECTURES "${_lab_architectures}" CACHE STRING "CUDA architectures")
  endif()
  enable_language(CUDA)
  # Machine code for Hopper runs on nothing else anyway, so let it have Hopper's own instructions.
  list(TRANSFORM CMAKE_CUDA_ARCHITECTURES REPLACE "^90-real$" "90a-real")
  message(STATUS "CUDA Lab: building for the GPU (${CMAKE_CUDA_ARCHITECTURES})")
else()
  message(STATUS "CUDA Lab: building for the simulator")
endif()

# Cached, so that cuda_lab_add_executable() sees it from any folder of any project.
set(LAB_ACTIVE_BACKEND "${LAB_ACTIVE_BACKEND}" CACHE INTERNAL "gpu or sim")
