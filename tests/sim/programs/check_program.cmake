# Checks one program against what its own files expect. A line of SOURCE that ends in
# "// <- here: DETAIL" is the marked line. EXPECT is one of:
#
#   output         PROGRAM prints NAME.out, nothing on standard error, and exits with 0
#   finding        the first finding is on the marked line and DETAIL is its kind
#   compile_error  the only error is on the marked line, matches DETAIL and shows no internals
#   refusal        the only message is that DETAIL, on the marked line, is not simulated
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
  read_mark()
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

function(expect_finding)
  compile(0)
  set(ENV{CUDASIM_REPORT} "${PROGRAM}.json")
  file(REMOVE "${PROGRAM}.json")
  run("${PROGRAM}")
  file(READ "${PROGRAM}.json" report)
  string(JSON count LENGTH "${report}" findings)
  if(count EQUAL 0)
    message(FATAL_ERROR "Nothing was found")
  endif()
  foreach(field kind file line text)
    string(JSON ${field} GET "${report}" findings 0 ${field})
  endforeach()
  set(errors "${text}")
  expect_equal("The first finding" "${file}:${line}: ${kind}" "${place}: ${detail}")
endfunction()

function(expect_compile_error)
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
  compile(2)
  expect_equal("The message" "${errors}" "${place}: error: ${detail} is not simulated; use --gpu\n")
endfunction()

cmake_language(CALL expect_${EXPECT})
