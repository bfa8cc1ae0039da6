# The parts that work on text, which the tests use too.
add_library(cudasim_text STATIC command_line.cpp diagnostics.cpp library_headers.cpp
            spaced_launches.cpp unsupported.cpp)
target_include_directories(cudasim_text INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/.." PUBLIC ../include)
target_compile_definitions(cudasim_text PRIVATE CUDASIM_THRUST_FOLDER="${LAB_THRUST_FOLDER}")
lab_compile_together(cudasim_text)

lab_glob(passes back_end.cpp ir/*.cpp device/*.cpp host/*.cpp model/*.cpp ptx/*.cpp)
set(driver dialect.cpp driver.cpp foreign_options.cpp front_end.cpp main.cpp module_image.cpp
           precompiled_header.cpp process.cpp toolchain.cpp)
add_executable(cudasim-compile ${driver} ${passes})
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
set_target_properties(cudasim-compile PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(group driver passes)
  set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()
