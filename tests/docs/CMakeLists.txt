lab_add_tests(link_tests SOURCES links_test.cpp LABELS docs)
