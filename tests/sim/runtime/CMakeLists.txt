if(NOT LAB_ACTIVE_BACKEND STREQUAL "sim" OR NOT TARGET lab_build)
  return()
endif()

set(runtime "${LAB_ROOT}/tools/sim/runtime")
add_library(other_pages MODULE other_pages.cpp)
target_link_libraries(other_pages PRIVATE ${CMAKE_DL_LIBS})

lab_add_tests(runtime
  SOURCES bookkeeping_test.cpp cards_test.cpp
          device_size_test.cpp equivalence_test.cpp findings_test.cpp formats_test.cpp
          growth_test.cpp kernel_heap_test.cpp modules_test.cpp pages_test.cpp rehearsal_test.cpp
          report_test.cpp schedule_test.cpp shortcuts_test.cpp unchecked_test.cpp warp_code_test.cpp
          "${runtime}/memory/pages.cpp" "${runtime}/base/host_memory.cpp"
          "${runtime}/base/settings.cpp"
  LIBRARIES lab_report fmt::fmt
  LABELS sim
  DEPENDS cudasim cudasim-compile other_pages)
target_include_directories(runtime PRIVATE "${runtime}" "${LAB_ROOT}/tools/sim/include")
target_compile_definitions(runtime PRIVATE LAB_CXX="${CMAKE_CXX_COMPILER}"
                                           LAB_OTHER_PAGES="$<TARGET_FILE:other_pages>")

lab_add_tests(ordering
  SOURCES ordering_test.cpp
          "${runtime}/memory/copy_shelf.cpp" "${runtime}/memory/pending_copies.cpp"
          "${runtime}/streams/frontier.cpp" "${runtime}/streams/shared_maxima.cpp"
          "${runtime}/streams/timeline.cpp"
  LIBRARIES fmt::fmt
  LABELS sim)
target_include_directories(ordering PRIVATE "${runtime}" "${LAB_ROOT}/tools/sim/include")
