if(NOT TARGET cuda-lab)
  return()
endif()

add_library(fake_driver SHARED fake_driver.cpp)
set_target_properties(fake_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1
                      LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/driver")

set(sources gpu_test.cpp usage_test.cpp script_test.cpp)
if(LAB_HAS_SIMULATOR)
  list(APPEND sources run_test.cpp)
endif()
lab_add_tests(command_tests SOURCES ${sources} LABELS lab DEPENDS cuda-lab fake_driver)
target_compile_definitions(command_tests PRIVATE
                           FAKE_DRIVER_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/driver")

if(TARGET lab_check AND LAB_HAS_SIMULATOR)
  target_compile_definitions(command_tests PRIVATE LAB_CAN_CHECK)
endif()

find_program(LAB_GDB gdb)
if(LAB_GDB)
  target_compile_definitions(command_tests PRIVATE LAB_HAS_GDB)
endif()
