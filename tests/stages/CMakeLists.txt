# Each stage gets the tests of its program, and one test program for each file in its folder here.
# (Two files that include the same kernel cannot be linked together.)

add_library(any_program_tests OBJECT any_program_test.cpp)
add_library(argument_tests OBJECT arguments_test.cpp)
foreach(objects any_program_tests argument_tests)
  target_link_libraries(${objects} PRIVATE lab_test_support)
  lab_compile_quickly(${objects} PRECOMPILED catch_header)
endforeach()

function(add_program_tests stage libraries)
  lab_glob(sources "${stage}/*_test.cpp")
  list(APPEND sources $<TARGET_OBJECTS:any_program_tests>)
  if(NOT stage STREQUAL "01_hello")  # which takes no arguments
    list(APPEND sources $<TARGET_OBJECTS:argument_tests>)
  endif()
  lab_add_tests(${stage}_program SOURCES ${sources} LABELS ${stage} stages DEPENDS ${stage}
                LIBRARIES ${libraries}
                ENVIRONMENT STAGE_PROGRAM=$<TARGET_FILE:${stage}> STAGE_BACKEND=${LAB_ACTIVE_BACKEND})
endfunction()

function(add_kernel_tests stage libraries)
  lab_glob(sources "${stage}/*_test.cu")
  if(NOT LAB_ACTIVE_BACKEND STREQUAL "gpu")
    list(FILTER sources EXCLUDE REGEX "_gpu_test\\.cu$")  # gigabytes of data
  endif()
  # The stage's files that hold no main(), such as explicit instantiations.
  lab_glob(parts "../../${stage}/*.cu")
  list(FILTER parts EXCLUDE REGEX "/main\\.cu$")
  foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WE)
    lab_add_tests(${stage}_${name} SOURCES "${source}" ${parts} LABELS ${stage} stages kernels
                  LIBRARIES ${libraries})
  endforeach()
endfunction()

get_property(left_out GLOBAL PROPERTY LAB_STAGES_LEFT_OUT)
lab_glob(stage_lists "../../[0-9][0-9]_*/CMakeLists.txt")
foreach(list IN LISTS stage_lists)
  get_filename_component(folder "${list}" DIRECTORY)
  get_filename_component(stage "${folder}" NAME)
  if(stage IN_LIST left_out)
    continue()
  endif()
  set(libraries "")
  if(TARGET ${stage}_files)
    set(libraries ${stage}_files nlohmann_json::nlohmann_json)
  endif()
  add_program_tests(${stage} "${libraries}")
  add_kernel_tests(${stage} "${libraries}")
endforeach()
