if(NOT LAB_HAS_SIMULATOR OR NOT TARGET lab_profile)
  return()
endif()

# The queue is hidden inside the simulator's library, so its source is built in.
lab_add_tests(counters_tests
  SOURCES counters_test.cpp step_queue_test.cpp
          "${LAB_ROOT}/tools/sim/runtime/counters/step_queue.cpp"
  LIBRARIES lab_report
  LABELS sim profile
  DEPENDS cuda-lab)
# Like the command, it finds the simulator in ../bin.
set_target_properties(counters_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
target_include_directories(counters_tests PRIVATE "${LAB_ROOT}/tools/sim"
                           "${LAB_ROOT}/tools/sim/include")
