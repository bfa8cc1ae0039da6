# Finds libraries, and keeps a list of the packages that would supply those that are missing.
# A missing library costs only the part that needs it.

option(LAB_BOOTSTRAP "Configure whatever can be built, so that ./lab can install the rest" OFF)
mark_as_advanced(LAB_BOOTSTRAP)
option(LAB_DOWNLOAD "Download toml++ if it is not installed" OFF)

if(DEFINED ENV{CONDA_PREFIX})
  list(APPEND CMAKE_SYSTEM_PREFIX_PATH "$ENV{CONDA_PREFIX}")
endif()

# Records that PACKAGE, by its Debian name, is needed and absent.
function(lab_note_missing package)
  set_property(GLOBAL APPEND PROPERTY LAB_MISSING_PACKAGES "${package}")
endfunction()

# lab_find_package(NAME PACKAGE [find_package arguments...]) sets NAME_FOUND.
macro(lab_find_package name package)
  find_package(${name} ${ARGN} QUIET)
  if(NOT ${name}_FOUND AND LAB_DOWNLOAD AND "${name}" STREQUAL "tomlplusplus")
    # Ubuntu 22.04, which Colab and Gradescope run, has no package for it.
    lab_download(${name} https://github.com/marzer/tomlplusplus.git v3.3.0)
  endif()
  if(NOT ${name}_FOUND)
    lab_note_missing(${package})
  endif()
endmacro()

# Builds a library from its git repository, and sets NAME_FOUND.
macro(lab_download name repository tag)
  include(FetchContent)
  message(STATUS "CUDA Lab: ${name} is not installed, so ${tag} comes from ${repository}")
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON)
  # Our warnings are for our code.
  get_directory_property(our_options COMPILE_OPTIONS)
  set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
  FetchContent_MakeAvailable(${name})
  set_directory_properties(PROPERTIES COMPILE_OPTIONS "${our_options}")
  set(${name}_FOUND ON)
endmacro()

function(_lab_missing_packages result)
  get_property(packages GLOBAL PROPERTY LAB_MISSING_PACKAGES)
  list(REMOVE_DUPLICATES packages)
  list(JOIN packages " " packages)
  set(${result} "${packages}" PARENT_SCOPE)
endfunction()

function(lab_stop_unless_bootstrapping what)
  if(NOT LAB_BOOTSTRAP)
    _lab_missing_packages(packages)
    message(FATAL_ERROR "${what} needs packages that were not found. On Debian or Ubuntu:\n"
                        "  sudo apt-get install ${packages}\nFor other systems see docs/setup.md.")
  endif()
endfunction()

# Writes the list for ./lab to read.
function(lab_report_missing)
  _lab_missing_packages(packages)
  file(WRITE "${PROJECT_BINARY_DIR}/missing-packages.txt" "${packages}")
  if(packages)
    message(STATUS "CUDA Lab: some parts are left out for want of: ${packages}")
  endif()
endfunction()

# Debian keeps libbacktrace in GCC's own folder, where Clang can find it too.
function(lab_find_backtrace)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libbacktrace.a
                  OUTPUT_VARIABLE gcc_library OUTPUT_STRIP_TRAILING_WHITESPACE)
  get_filename_component(gcc_folder "${gcc_library}" DIRECTORY)
  find_library(LAB_BACKTRACE_LIBRARY NAMES libbacktrace.a backtrace HINTS "${gcc_folder}")
  find_file(LAB_BACKTRACE_HEADER backtrace.h HINTS "${gcc_folder}/include")
  if(NOT LAB_BACKTRACE_LIBRARY OR NOT LAB_BACKTRACE_HEADER)
    lab_note_missing(g++)
  endif()
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/Llvm.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Markup.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ProgramLibraries.cmake")

# Sets LAB_HAS_SIMULATOR, and LAB_SIMULATOR_LACKS to the packages that it still needs.
macro(lab_find_simulator_dependencies)
  find_package(Threads REQUIRED)
  lab_find_package(fmt libfmt-dev)
  lab_find_package(nlohmann_json nlohmann-json3-dev)
  lab_find_package(Boost libboost-context-dev CONFIG COMPONENTS context)
  lab_find_backtrace()
  lab_find_llvm()
  _lab_missing_packages(LAB_SIMULATOR_LACKS)
  set(LAB_HAS_SIMULATOR OFF)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND fmt_FOUND AND nlohmann_json_FOUND
     AND TARGET Boost::context AND LAB_BACKTRACE_LIBRARY AND LAB_BACKTRACE_HEADER AND LAB_CLANG)
    set(LAB_HAS_SIMULATOR ON)
    lab_find_program_libraries()
  endif()
endmacro()
