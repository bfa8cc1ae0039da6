# What every build needs, whether it starts at the root, in a stage's folder or in another project.
include_guard(GLOBAL)

get_filename_component(LAB_ROOT "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug or Release" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)

# The build tree has the shape of an installation, so the tools find each other in the same way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

# Adds every folder that matches PATTERN and has a CMakeLists.txt: nobody keeps a list.
function(lab_add_subdirectories pattern)
  lab_glob(lists "${pattern}/CMakeLists.txt")
  foreach(list IN LISTS lists)
    get_filename_component(folder "${list}" DIRECTORY)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

# Sets RESULT to the files under the current source folder that match the patterns that follow.
function(lab_glob result)
  string(REGEX REPLACE "([[*?])" "[\\1]" literal_folder "${CMAKE_CURRENT_SOURCE_DIR}")
  list(TRANSFORM ARGN PREPEND "${literal_folder}/" OUTPUT_VARIABLE patterns)
  file(GLOB files CONFIGURE_DEPENDS ${patterns})
  list(FILTER files EXCLUDE REGEX "/\\.[_#][^/]*$")  # what macOS and Emacs leave beside a file
  set(${result} "${files}" PARENT_SCOPE)
endfunction()

# Reading the libraries' headers once for a target, not once for each file, halves a first build.
option(LAB_UNITY_BUILD "Compile the files of each tool and test together" ON)
function(lab_compile_together target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${LAB_UNITY_BUILD}
                                             UNITY_BUILD_BATCH_SIZE 0)
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Backend.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Warnings.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/QuickBuild.cmake")

lab_find_simulator_dependencies()
if(LAB_ACTIVE_BACKEND STREQUAL "sim" AND NOT LAB_HAS_SIMULATOR)
  lab_stop_unless_bootstrapping("The simulator")
  set(LAB_ACTIVE_BACKEND "")
endif()
if(LAB_HAS_SIMULATOR)
  add_subdirectory("${LAB_ROOT}/tools/sim" tools/sim EXCLUDE_FROM_ALL)
else()
  # What an earlier build left would not match today's headers.
  file(REMOVE "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cudasim-compile")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/AddExecutable.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/StageFiles.cmake")
