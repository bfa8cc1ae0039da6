lab_add_tests(common SOURCES data_test.cpp picture_test.cpp device_test.cu LABELS kernels)
