# cuda_lab_add_executable(NAME SOURCES...)
#
# Builds a program from .cu and .cpp files, for the back end that LAB_BACKEND chose.
macro(cuda_lab_add_executable)
  # FetchContent enables CUDA in our folder alone, and only a macro can do so in the caller's.
  if(LAB_ACTIVE_BACKEND STREQUAL "gpu" AND NOT CMAKE_CUDA_COMPILER_LOADED)
    enable_language(CUDA)
  endif()
  _cuda_lab_add_executable(${ARGV})
endmacro()

function(_cuda_lab_add_executable name)
  add_executable(${name} ${ARGN})
  target_compile_features(${name} PRIVATE cxx_std_17)
  set_property(GLOBAL APPEND PROPERTY LAB_CUDA_PROGRAMS ${name})
  if(LAB_ACTIVE_BACKEND STREQUAL "gpu")
    _cuda_lab_build_for_gpu(${name})
  else()
    _cuda_lab_build_for_simulator(${name} ${ARGN})
  endif()
endfunction()

function(_cuda_lab_build_for_gpu name)
  target_compile_features(${name} PRIVATE cuda_std_17)
  target_compile_options(${name} PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda>")
  # As on the simulator, .cpp files may call the runtime.
  target_include_directories(${name} SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
endfunction()

# The launcher adds every flag, header and library of the simulator's, so none is repeated here.
function(_cuda_lab_build_for_simulator name)
  if(TARGET cudasim-compile)
    # Before CMake 3.27 a launcher cannot be a generator expression.
    get_target_property(folder cudasim-compile RUNTIME_OUTPUT_DIRECTORY)
    set(launcher "${folder}/cudasim-compile")
    add_dependencies(${name} cudasim-compile cudasim)
  else()
    get_target_property(launcher CudaLab::cudasim-compile LOCATION)
  endif()
  set_target_properties(${name} PROPERTIES CXX_COMPILER_LAUNCHER "${launcher}"
                                           CXX_LINKER_LAUNCHER "${launcher}")

  set(cuda_sources ${ARGN})
  list(FILTER cuda_sources INCLUDE REGEX "\\.cu$")
  set_source_files_properties(${cuda_sources} PROPERTIES LANGUAGE CXX)
  set_property(SOURCE ${ARGN} APPEND PROPERTY OBJECT_DEPENDS "${launcher}")
endfunction()
