lab_add_tests(support_tests SOURCES process_test.cpp text_and_files_test.cpp LABELS lab)
