#!/bin/sh
# Times `./lab check` on every solution and starter: what a student waits after saving a file.
# A first check also compiles the exercise's own check, unless `start` has done so already.
set -eu
cd "$(dirname "$0")/../.."

milliseconds() {
  start=$(date +%s%N)
  status=0
  ./lab check "$1" --file "$2" --sim >/dev/null || status=$?
  if [ "$status" -ne "$3" ]; then
    echo "$2: the check ended with status $status, and not $3" >&2
    exit 1
  fi
  echo $((($(date +%s%N) - start) / 1000000))
}

summarise() {
  sort -n "$times/$1" | awk -v label="$1" '{ ms[NR] = $1; name = $2 } END {
    printf "%-9s median %5d ms, slowest %5d ms (%s), of %d\n",
           label, ms[int((NR + 1) / 2)], ms[NR], name, NR }'
}

times=$(mktemp -d)
trap 'rm -r "$times"' EXIT
./lab check saxpy --file 02_vector_add/exercises/saxpy/solution.cu --sim >/dev/null # builds the tools
rm -f build/sim/checks/check-*.o

for folder in [0-9][0-9]_*/exercises/*; do
  name=${folder##*/}
  first=$(milliseconds "$name" "$folder/starter.cu" 1)
  starter=$(milliseconds "$name" "$folder/starter.cu" 1)
  solution=$(milliseconds "$name" "$folder/solution.cu" 0)
  echo "$first $name" >>"$times/first"
  echo "$starter $name" >>"$times/starter"
  echo "$solution $name" >>"$times/solution"
done

summarise first
summarise starter
summarise solution
