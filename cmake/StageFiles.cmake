# A stage's files/ folder holds plain C++ that may use packaged libraries: nlohmann/json and PCRE2.
# tools/lab/build/stage_files.cpp does the same for `./lab run`.

# Sets LAB_STAGE_FILES_LACK to the packages that are missing.
function(lab_find_stage_libraries)
  set(missing "")
  if(NOT nlohmann_json_FOUND)
    list(APPEND missing nlohmann-json3-dev)
  endif()
  # Debian 12's PCRE2 has no CMake package. The two variables are those that compilers read.
  find_path(LAB_PCRE2_FOLDER pcre2.h PATHS ENV CPATH)
  find_library(LAB_PCRE2_LIBRARY pcre2-8 PATHS ENV LIBRARY_PATH)
  if(NOT LAB_PCRE2_FOLDER OR NOT LAB_PCRE2_LIBRARY)
    list(APPEND missing libpcre2-dev)
    lab_note_missing(libpcre2-dev)
  endif()
  list(JOIN missing " " missing)
  set(LAB_STAGE_FILES_LACK "${missing}" PARENT_SCOPE)
endfunction()

# Builds SOURCES into the library NAME with the C++ compiler alone, on either back end.
function(lab_add_stage_files name)
  add_library(${name} STATIC ${ARGN})
  lab_compile_together(${name})
  target_include_directories(${name} SYSTEM PRIVATE "${LAB_PCRE2_FOLDER}")
  target_link_libraries(${name} PRIVATE nlohmann_json::nlohmann_json "${LAB_PCRE2_LIBRARY}")
endfunction()
