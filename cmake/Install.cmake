# cmake --install and CPack: the command, the simulator, the course, and find_package(CudaLab).
# The programs find the rest from their own path, so the folders' names are fixed.

set(course share/cuda-lab/course)
set(package lib/cmake/CudaLab)

set_target_properties(cuda-lab cudasim cudasim-core cudasim-compile
                      PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
set_target_properties(cudasim PROPERTIES INSTALL_RPATH "$ORIGIN")
install(TARGETS cuda-lab DESTINATION bin)
install(TARGETS cudasim cudasim-core DESTINATION lib)
install(TARGETS cudasim-compile EXPORT CudaLabTargets DESTINATION bin)
install(FILES tools/lab/commands/completion.bash DESTINATION share/bash-completion/completions
        RENAME cuda-lab)
install(FILES LICENSE DESTINATION share/doc/cuda-lab RENAME copyright)

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/course-files.txt" patterns REGEX "^[^#]")
lab_glob(entries ${patterns})
foreach(entry IN LISTS entries)
  if(IS_DIRECTORY "${entry}")
    install(DIRECTORY "${entry}" DESTINATION ${course} USE_SOURCE_PERMISSIONS
            REGEX "/[0-9][0-9]_[^/]*/build$" EXCLUDE)
  elseif(entry MATCHES "/lab$")
    install(PROGRAMS "${entry}" DESTINATION ${course})
  else()
    install(FILES "${entry}" DESTINATION ${course})
  endif()
endforeach()

include(CMakePackageConfigHelpers)
write_basic_package_version_file("${PROJECT_BINARY_DIR}/CudaLabConfigVersion.cmake"
                                 COMPATIBILITY SameMajorVersion)
install(EXPORT CudaLabTargets NAMESPACE CudaLab:: DESTINATION ${package})
install(FILES cmake/CudaLabConfig.cmake cmake/Backend.cmake cmake/AddExecutable.cmake
              "${PROJECT_BINARY_DIR}/CudaLabConfigVersion.cmake"
        DESTINATION ${package})

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME cuda-lab)
set(CPACK_PACKAGE_CONTACT "CUDA Lab")
set(CPACK_PACKAGE_DESCRIPTION
    "Lessons, exercises and a simulator that runs CUDA C++ on the CPU and names its mistakes.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
get_filename_component(clang_package "${LAB_CLANG}" NAME)  # clang-15 is the name of both
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:11) | clang (>= 1:14), ${clang_package}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "bubblewrap, cmake, gdb, libomp-dev, libopenblas0-serial, libthrust-dev, similarity-tester")
string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", libpcre2-dev, nlohmann-json3-dev")  # stage 16
include(CPack)
