# Warnings and debug information for our own targets. Other projects keep their own flags.

option(LAB_WARNINGS_AS_ERRORS "Stop at a compiler warning" ${PROJECT_IS_TOP_LEVEL})

# Looking for them takes time, and ./lab shows a build's messages only if it fails.
if(LAB_WARNINGS_AS_ERRORS OR NOT LAB_QUICK_BUILD)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow>")
endif()

add_compile_options(
  # When it optimises, GCC takes a std::optional that was just tested for uninitialised.
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-maybe-uninitialized>"
  # GCC 13 takes any reference from a function that was given a temporary for dangling.
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-dangling-reference>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra,-Wshadow>"
  "$<$<COMPILE_LANGUAGE:CUDA>:$<IF:$<CONFIG:Debug>,-G,-lineinfo>>")

if(LAB_WARNINGS_AS_ERRORS)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Werror>"
                      "$<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings>")
endif()
