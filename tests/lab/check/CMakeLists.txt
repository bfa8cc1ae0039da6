if(TARGET lab_check AND LAB_HAS_SIMULATOR)
  lab_add_tests(check SOURCES verdict_test.cpp loop_test.cpp authoring_test.cpp
                LIBRARIES lab_check DEPENDS cuda-lab)
endif()
