include("${LAB_ROOT}/cmake/Testing.cmake")
if(Catch2_FOUND)
  lab_add_subdirectories("*")
endif()
