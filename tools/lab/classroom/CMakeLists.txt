if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return() # the simulator and the sandbox need it
endif()

lab_find_package(LibArchive libarchive-dev)
lab_find_package(Boost libboost-dev CONFIG)
lab_add_part(classroom COMMANDS new assign grade
             NEEDS libarchive-dev libboost-dev libtomlplusplus-dev
             LIBRARIES lab_check LibArchive::LibArchive Boost::headers nlohmann_json::nlohmann_json)

if(TARGET lab_classroom)
  lab_glob(sources */*.cpp)
  target_sources(lab_classroom PRIVATE ${sources})
endif()
