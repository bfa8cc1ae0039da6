#!/bin/sh
# CMake has one C++ compiler for a whole build. As a target's launcher, this gives it another.
# Usage: swap_compiler.sh COMMAND... --instead-of COMPILER ARGUMENTS...
set -eu

previous=
for word; do
  shift
  [ "$word" = --instead-of ] || [ "$previous" = --instead-of ] || set -- "$@" "$word"
  previous=$word
done
exec "$@"
