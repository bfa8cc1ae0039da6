# Checks one program against what its own files expect. A line of SOURCE that ends in
# "// <- here: DETAIL" is the marked line. EXPECT is one of:
#
#   output         PROGRAM prints NAME.out, nothing on standard error, and exits with 0
#   outputs        SOURCE compiles, and does the same both with checks and without; a
#                  NAME_facts.cu makes wrong calls on purpose, and so runs only without
#   finding        the first finding is on the marked line and DETAIL is its kind
#   warning        the same of the only warning; there is no finding, and the exit status is 0
#   compile_error  the only error is on the marked line, matches DETAIL and shows no internals
#   refusal        the only message, the compiler's or else the program's, is that DETAIL, on the
#                  marked line, is not simulated
#
# A line "// The cure says: WORDS" asks for those words in the cure.
cmake_minimum_required(VERSION 3.22)

function(expect_equal what actual expected)
  if(NOT actual STREQUAL expected)
    message(FATAL_ERROR "${what} should be\n${expected}\nbut is\n${actual}\n${errors}")
  endif()
endfunction()

# Sets `place` and `detail`.
function(read_mark)
  file(READ "${SOURCE}" text)
  if(NOT text MATCHES "^(.*)// <- here: ([^\n]+)")
    message(FATAL_ERROR "${SOURCE} has no marked line")
  endif()
  set(detail "${CMAKE_MATCH_2}" PARENT_SCOPE)
  string(REGEX REPLACE "[^\n]" "" line_breaks "${CMAKE_MATCH_1}")
  string(LENGTH "${line_breaks}." line)
  set(place "${SOURCE}:${line}" PARENT_SCOPE)
endfunction()

macro(run)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE output
                  ERROR_VARIABLE errors)
endmacro()

macro(compile expected_status)
  run("${LAUNCHER}" "${COMPILER}" "${SOURCE}" -o "${PROGRAM}")
  expect_equal("The compiler's exit status" "${status}" ${expected_status})
endmacro()

function(expect_output)
  set(ENV{CUDASIM_CHECKS} ${CHECKS})
  run("${PROGRAM}")
  expect_equal("Standard error" "${errors}" "")
  expect_equal("The exit status" "${status}" 0)
  cmake_path(REPLACE_EXTENSION SOURCE out OUTPUT_VARIABLE expected_file)
  file(READ "${expected_file}" expected)
  expect_equal("The output" "${output}" "${expected}")
endfunction()

function(expect_outputs)
  compile(0)
  set(modes 1 0)
  if(SOURCE MATCHES "_facts\\.cu$")
    set(modes 0)
  endif()
  foreach(CHECKS IN LISTS modes)
    expect_output()
  endforeach()
endfunction()

# Looks at the first entry of one of the report's arrays. Sets `report`, `status` and `count`.
macro(expect_first array)
  read_mark()
  compile(0)
  set(ENV{CUDASIM_REPORT} "${PROGRAM}.json")
  file(REMOVE "${PROGRAM}.json")
  run("${PROGRAM}")
  file(READ "${PROGRAM}.json" report)
  string(JSON count LENGTH "${report}" ${array})
  if(count EQUAL 0)
    message(FATAL_ERROR "Nothing was found")
  endif()
  foreach(field kind file line text)
    string(JSON ${field} GET "${report}" ${array} 0 ${field})
  endforeach()
  set(errors "${text}")
  expect_equal("The first finding" "${file}:${line}: ${kind}" "${place}: ${detail}")
  file(READ "${SOURCE}" program)
  if(program MATCHES "// The cure says: ([^\n]+)")
    set(words "${CMAKE_MATCH_1}")
    string(REGEX MATCH "cure: .*" cure "${text}")
    string(FIND "${cure}" "${words}" offset)
    if(offset EQUAL -1)
      message(FATAL_ERROR "The cure should say '${words}':\n${text}")
    endif()
  endif()
endmacro()

function(expect_finding)
  expect_first(findings)
endfunction()

function(expect_warning)
  expect_first(warnings)
  string(JSON findings GET "${report}" findings)
  expect_equal("The warnings, the findings and the status" "${count} ${findings} ${status}" "1 [] 0")
endfunction()

function(expect_compile_error)
  read_mark()
  compile(1)
  string(REPLACE ";" "," errors "${errors}")
  string(REGEX MATCHALL "[^\n]*error: [^\n]*" error_lines "${errors}")
  list(LENGTH error_lines count)
  string(FIND "${error_lines}" "${place}:" offset)
  if(NOT count EQUAL 1 OR NOT offset EQUAL 0 OR NOT error_lines MATCHES "error: .*(${detail})"
     OR errors MATCHES "cudasim_|Launcher")
    message(FATAL_ERROR "Expected one plain error at ${place} about '${detail}':\n${errors}")
  endif()
endfunction()

function(expect_refusal)
  read_mark()
  run("${LAUNCHER}" "${COMPILER}" "${SOURCE}" -o "${PROGRAM}")
  if(status EQUAL 0)
    run("${PROGRAM}")
  endif()
  expect_equal("The exit status" "${status}" 2)
  expect_equal("The message" "${errors}" "${place}: error: ${detail} is not simulated; use --gpu\n")
endfunction()

cmake_language(CALL expect_${EXPECT})
