# The parts that work on text, which the tests use too.
lab_glob(text_sources
     command_line.cpp diagnostics.cpp library_headers.cpp spaced_launches.cpp unsupported.cpp)
add_library(cudasim_text STATIC ${text_sources})
target_include_directories(cudasim_text INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/.." PUBLIC ../include)
target_compile_definitions(cudasim_text PRIVATE CUDASIM_THRUST_FOLDER="${LAB_THRUST_FOLDER}")
lab_compile_together(cudasim_text)

lab_glob(sources *.cpp ir/*.cpp device/*.cpp host/*.cpp model/*.cpp ptx/*.cpp)
list(REMOVE_ITEM sources ${text_sources})
add_executable(cudasim-compile ${sources})
target_include_directories(cudasim-compile PRIVATE .)
target_include_directories(cudasim-compile SYSTEM PRIVATE "${LAB_LLVM_INCLUDE}")
target_link_libraries(cudasim-compile PRIVATE cudasim_text "${LAB_LLVM_LIBRARY}" Threads::Threads)
target_compile_definitions(cudasim-compile PRIVATE
  CUDASIM_CLANG="${LAB_CLANG}" CUDASIM_OPENMP_LIBRARY="${LAB_OPENMP_LIBRARY}"
  CUDASIM_SOURCE_HEADERS="${LAB_ROOT}/tools/sim/include" CUDASIM_CMAKE="${CMAKE_COMMAND}")
# Its time is spent inside LLVM.
lab_compile_quickly(cudasim-compile)
lab_compile_quickly(cudasim_text)

lab_compile_together(cudasim-compile)
