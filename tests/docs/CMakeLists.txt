if(TARGET lab_cmark)
  lab_add_tests(link_tests SOURCES links_test.cpp LIBRARIES lab_markup LABELS docs)
endif()
