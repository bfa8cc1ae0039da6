if(TARGET lab_classroom AND LAB_HAS_SIMULATOR)
  lab_glob(sources *.cpp)
  lab_add_tests(classroom SOURCES ${sources} LIBRARIES lab_classroom DEPENDS cuda-lab)
endif()
