# The cuda-lab command. Imports go one way:
#   support <- build <- cli <- commands <- profile, course <- check <- classroom

lab_find_package(CLI11 libcli11-dev)
if(NOT fmt_FOUND)
  lab_stop_unless_bootstrapping("CUDA Lab")
  return()
endif()

# lab_add_library(NAME [LIBRARIES target...]) builds this folder's .cpp files into lab_NAME.
function(lab_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LIBRARIES)
  lab_glob(sources *.cpp)
  add_library(lab_${name} STATIC ${sources})
  lab_compile_together(lab_${name})
  lab_compile_quickly(lab_${name})
  target_link_libraries(lab_${name} PUBLIC ${arg_LIBRARIES})
endfunction()

# lab_add_part(NAME [COMMANDS command...] [NEEDS package...] [LIBRARIES target...])
#
# A library that holds commands: main() calls its `void lab::add_NAME_commands(CLI::App&)`.
# If one of the packages in NEEDS was not found (see lab_find_package), the part is left out and
# its COMMANDS say what to install.
function(lab_add_part name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "COMMANDS;NEEDS;LIBRARIES")
  get_property(all_missing GLOBAL PROPERTY LAB_MISSING_PACKAGES)
  set(missing "")
  foreach(package IN LISTS arg_NEEDS)
    if(package IN_LIST all_missing)
      string(APPEND missing " ${package}")
    endif()
  endforeach()

  if(missing)
    string(STRIP "${missing}" missing)
    foreach(command IN LISTS arg_COMMANDS)
      set_property(GLOBAL APPEND_STRING PROPERTY LAB_PART_CALLS
                   "  add_unavailable_command(app, \"${command}\", \"${missing}\");\n")
    endforeach()
    return()
  endif()

  lab_add_library(${name} LIBRARIES ${arg_LIBRARIES})
  target_link_libraries(cuda-lab PRIVATE lab_${name})
  if(arg_COMMANDS)
    set_property(GLOBAL APPEND_STRING PROPERTY LAB_PART_DECLARATIONS
                 "void add_${name}_commands(CLI::App& app);\n")
    set_property(GLOBAL APPEND_STRING PROPERTY LAB_PART_CALLS "  add_${name}_commands(app);\n")
  endif()
endfunction()

if(NOT CLI11_FOUND OR NOT nlohmann_json_FOUND)
  add_subdirectory(support)  # enough for the stages' tests
  return()
endif()

# ./lab builds cuda-lab-run, which has the part `commands` alone, until another part is asked for.
add_executable(cuda-lab main.cpp "${CMAKE_CURRENT_BINARY_DIR}/parts.cpp")
add_executable(cuda-lab-run EXCLUDE_FROM_ALL main.cpp "${CMAKE_CURRENT_BINARY_DIR}/run_parts.cpp")
lab_compile_quickly(cuda-lab)
lab_compile_quickly(cuda-lab-run)
target_link_libraries(cuda-lab-run PRIVATE lab_commands)
if(TARGET cudasim AND TARGET cudasim-compile)
  add_dependencies(cuda-lab cudasim cudasim-compile)
  add_dependencies(cuda-lab-run cudasim-core cudasim-compile)
endif()

lab_find_package(tomlplusplus libtomlplusplus-dev)
lab_add_subdirectories("*")

find_program(LAB_BUBBLEWRAP bwrap)
if(NOT LAB_BUBBLEWRAP)
  lab_note_missing(bubblewrap)  # the sandbox in which submissions are graded
endif()

# Grading only loses its similarity report without this, and conda has no package of it. So it is
# asked for once: a package that stays missing makes ./lab look again before every command.
find_program(LAB_SIMILARITY_TESTER sim_c++)
if(NOT LAB_SIMILARITY_TESTER AND NOT LAB_ASKED_FOR_SIMILARITY_TESTER)
  lab_note_missing(similarity-tester)
  set(LAB_ASKED_FOR_SIMILARITY_TESTER ON CACHE INTERNAL "")
endif()

get_property(LAB_PART_DECLARATIONS GLOBAL PROPERTY LAB_PART_DECLARATIONS)
get_property(LAB_PART_CALLS GLOBAL PROPERTY LAB_PART_CALLS)
configure_file(parts.cpp.in parts.cpp @ONLY)

set(LAB_PART_DECLARATIONS "void add_commands_commands(CLI::App& app);\n")
set(LAB_PART_CALLS "  add_commands_commands(app);\n")
configure_file(parts.cpp.in run_parts.cpp @ONLY)
