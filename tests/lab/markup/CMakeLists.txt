if(TARGET lab_cmark)
  lab_add_tests(markup_tests SOURCES typeset_test.cpp LIBRARIES lab_markup LABELS lab)
endif()
