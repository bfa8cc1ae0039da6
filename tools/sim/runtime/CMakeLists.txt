# libcudasim.so, the runtime that simulated programs link, and libcudasim-libraries.so, for those
# that also call cuBLAS, cuRAND, NVRTC or the driver API. The target cudasim builds both.
#
# Each is shared, and binds its functions to itself, because a program's inline functions are
# instrumented: were the runtime to pick up the program's std::vector, it would check itself.

lab_glob(hot_sources
     *.cpp base/*.cpp checks/*.cpp device/*.cpp execution/*.cpp hooks/*.cpp memory/*.cpp
     streams/*.cpp)
lab_glob(cool_sources
     api/*.cpp counters/*.cpp graphs/*.cpp rehearsal/*.cpp report/*.cpp textures/*.cpp)
lab_glob(library_sources driver/*.cpp libraries/*.cpp)

add_library(cudasim-core SHARED ${hot_sources})
add_library(cudasim_cool OBJECT ${cool_sources})
add_library(cudasim SHARED ${library_sources})
set_target_properties(cudasim-core PROPERTIES OUTPUT_NAME cudasim)
set_target_properties(cudasim_cool PROPERTIES POSITION_INDEPENDENT_CODE ON)
set_target_properties(cudasim PROPERTIES OUTPUT_NAME cudasim-libraries)

foreach(library cudasim-core cudasim_cool cudasim)
  target_include_directories(${library} PRIVATE . ../include)
  target_link_libraries(${library} PRIVATE fmt::fmt nlohmann_json::nlohmann_json Boost::context
                                           Threads::Threads ${CMAKE_DL_LIBS})
  target_link_options(${library} PRIVATE LINKER:-Bsymbolic-functions)
  # The exceptions: the program may bring its own allocator.
  foreach(symbol free realloc)
    target_link_options(${library} PRIVATE LINKER:--export-dynamic-symbol=${symbol})
  endforeach()

  # Every access of every program comes through here, so it is optimised in a debug build too.
  target_compile_options(${library} PRIVATE -O2 -fno-semantic-interposition)

  # As in the programs: textures, tensor cores and cuRAND give the same bits on Arm as on x86-64.
  target_compile_options(${library} PRIVATE -fsigned-char -ffp-contract=off)

  # Each as one file: that is several times quicker, and lets the checks inline each other.
  lab_compile_together(${library})
  # In so large a file, GCC would otherwise stop to collect its garbage several times.
  target_compile_options(${library} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-expand=400>)
endforeach()

# An ordinary access never comes here. A first run is a tenth sooner for this, and profiling slower.
target_compile_options(cudasim_cool PRIVATE -O1)
target_sources(cudasim-core PRIVATE $<TARGET_OBJECTS:cudasim_cool>)

# By its path: the rest of GCC's include folder would break Clang.
target_compile_definitions(cudasim-core PRIVATE CUDASIM_BACKTRACE_HEADER="${LAB_BACKTRACE_HEADER}")
target_link_libraries(cudasim-core PRIVATE "${LAB_BACKTRACE_LIBRARY}")
target_link_options(cudasim-core PRIVATE LINKER:--wrap=dl_iterate_phdr)

# NVRTC links each module with it.
target_compile_definitions(cudasim PRIVATE CUDASIM_HOST_COMPILER="${CMAKE_CXX_COMPILER}")
target_link_libraries(cudasim PRIVATE cudasim-core)
