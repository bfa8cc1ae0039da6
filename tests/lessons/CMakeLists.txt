# Holds each lesson, and the README, to the source that it quotes and the output that it shows.

if(NOT TARGET lab_cmark)
  return()
endif()

add_library(lesson_reader STATIC markdown.cpp course_copy.cpp)
target_link_libraries(lesson_reader PUBLIC lab_test_support lab_markup)
lab_compile_quickly(lesson_reader)
lab_compile_together(lesson_reader)

# Compiled once, and linked for each page, so that ctest runs and reports the pages separately.
foreach(subject listings outputs layout)
  add_library(lesson_${subject} OBJECT EXCLUDE_FROM_ALL ${subject}_test.cpp)
  target_link_libraries(lesson_${subject} PRIVATE lesson_reader)
  lab_compile_quickly(lesson_${subject} PRECOMPILED catch_header)
endforeach()

set(page_tests $<TARGET_OBJECTS:lesson_listings>)
set(reader_tests markdown_test.cpp)
if(TARGET cuda-lab AND TARGET cudasim)
  set(tools cuda-lab cudasim cudasim-compile)
  list(APPEND page_tests $<TARGET_OBJECTS:lesson_outputs>)
  list(APPEND reader_tests sabotage_test.cpp)
endif()

set(lesson_tests ${page_tests} $<TARGET_OBJECTS:lesson_layout>)

get_property(left_out GLOBAL PROPERTY LAB_STAGES_LEFT_OUT)
lab_glob(lessons "../../[0-9][0-9]_*/README.md")
foreach(lesson IN LISTS lessons)
  get_filename_component(folder "${lesson}" DIRECTORY)
  get_filename_component(stage "${folder}" NAME)
  if(stage IN_LIST left_out)
    continue()
  endif()
  lab_add_tests(${stage}_lesson SOURCES ${lesson_tests} LIBRARIES lesson_reader LABELS lessons
                DEPENDS ${tools} ENVIRONMENT PAGE_FOLDER=${stage})
endforeach()
lab_add_tests(readme SOURCES ${page_tests} LIBRARIES lesson_reader LABELS lessons
              DEPENDS ${tools} ENVIRONMENT PAGE_FOLDER=.)
list(JOIN left_out "," left_out)
lab_add_tests(lesson_checks SOURCES ${reader_tests} LIBRARIES lesson_reader LABELS lessons
              DEPENDS ${tools} ENVIRONMENT STAGES_LEFT_OUT=${left_out})
