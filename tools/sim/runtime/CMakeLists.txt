# libcudasim.so, the runtime that simulated programs link.
#
# It is shared, and binds its functions to itself, because a program's inline functions are
# instrumented: were the runtime to pick up the program's std::vector, it would check itself.

lab_glob(hot_sources
     *.cpp base/*.cpp checks/*.cpp device/*.cpp execution/*.cpp hooks/*.cpp memory/*.cpp
     streams/*.cpp)
lab_glob(api_sources api/*.cpp)
lab_glob(feature_sources graphs/*.cpp libraries/*.cpp textures/*.cpp)
lab_glob(driver_sources driver/*.cpp)
lab_glob(report_sources report/*.cpp counters/*.cpp)
lab_glob(rehearsal_sources rehearsal/*.cpp)

add_library(cudasim SHARED ${hot_sources} ${api_sources} ${feature_sources} ${report_sources}
                           ${rehearsal_sources} ${driver_sources})
target_include_directories(cudasim PRIVATE . ../include)
# By its path: the rest of GCC's include folder would break Clang.
target_compile_definitions(cudasim PRIVATE CUDASIM_BACKTRACE_HEADER="${LAB_BACKTRACE_HEADER}")
# NVRTC links each module with it.
target_compile_definitions(cudasim PRIVATE CUDASIM_HOST_COMPILER="${CMAKE_CXX_COMPILER}")
target_link_libraries(cudasim PRIVATE fmt::fmt nlohmann_json::nlohmann_json Boost::context
                                      Threads::Threads ${CMAKE_DL_LIBS} "${LAB_BACKTRACE_LIBRARY}")
target_link_options(cudasim PRIVATE LINKER:-Bsymbolic-functions LINKER:--wrap=dl_iterate_phdr)
# The exceptions: the program may bring its own allocator.
foreach(symbol free realloc)
  target_link_options(cudasim PRIVATE LINKER:--export-dynamic-symbol=${symbol})
endforeach()

# Every access of every program comes through here, so it is optimised in a debug build too.
target_compile_options(cudasim PRIVATE -O2 -fno-semantic-interposition)

# As in the programs: textures, tensor cores and cuRAND give the same bits on Arm as on x86-64.
target_compile_options(cudasim PRIVATE -fsigned-char -ffp-contract=off)

# Compiled as six files: that is several times quicker, and lets the checks inline each other.
lab_compile_together(cudasim)
set_target_properties(cudasim PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(group hot api feature report rehearsal driver)
  set_source_files_properties(${${group}_sources} PROPERTIES UNITY_GROUP ${group})
endforeach()
