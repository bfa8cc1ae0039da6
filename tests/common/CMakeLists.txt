lab_add_tests(common SOURCES data_test.cpp device_test.cu)
