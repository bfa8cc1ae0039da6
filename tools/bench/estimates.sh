#!/bin/sh
# Compares the profiler's times and flops for an H100 with what was measured on one: for the
# course's rungs, and for the kernels in unseen/, which the model was not fitted to.
# Needs jq, and no GPU.
#
#   estimates.sh [rungs|unseen]
#
# Each row of estimates.tsv is a rung: its launches, as a kernel's name and which of its launches is
# meant, and the time that its lesson's speed gives for the sizes in estimates_sizes.txt.
# unseen/record.sh measures the rest.
set -eu
cd "$(dirname "$0")/../.."
unseen=tools/bench/unseen
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# estimate PROGRAM ARGUMENT...
estimate() {
  program=$1
  shift
  ./lab profile "$program" --device h100 --fast --no-checks --json "$scratch/counts.json" -- "$@" \
    </dev/null >"$scratch/output" 2>&1 || { cat "$scratch/output" >&2 && exit 1; }
  jq -r '.kernels[] | [(.name | sub("<.*"; "")), .estimated_microseconds, .flops] | @tsv' \
    "$scratch/counts.json" >>"$scratch/estimates"
}

# compare NOUN: reports on the estimates so far. $scratch/times has rows of a job, its launches and
# their microseconds, and $scratch/flops has a launch and Nsight Compute's count.
compare() {
  awk -F '\t' -v noun="$1" '
    function magnitude(x) { return x < 0 ? -x : x }
    FILENAME == ARGV[1] {
      launch = $1 "#" launches[$1]++
      estimate[launch] = $2
      counted[launch] = $3
      next
    }
    FILENAME == ARGV[2] { if ($2 != "") recorded[$1] = $2; next }
    {
      job[++rows] = $1
      name[rows] = $2
      measured[rows] = $3
      for (part = split($2, parts, " "); part > 0; --part) {
        launch = parts[part]
        if (!(launch in estimate)) { missing = launch; exit }
        guess[rows] += estimate[launch]
        our_flops[rows] += counted[launch]
        if (launch in recorded) their_flops[rows] += recorded[launch]
        else unrecorded[rows] = 1
      }
      error = 100 * (guess[rows] / $3 - 1)
      printf "%-44s %9.1f estimated %9.1f measured %+5.0f%%\n", $2, guess[rows], $3, error
      # Kept in order, for the median.
      for (place = rows; place > 1 && errors[place - 1] > magnitude(error); --place)
        errors[place] = errors[place - 1]
      errors[place] = magnitude(error)
    }
    END {
      if (missing) { print "error: there was no launch " missing >"/dev/stderr"; exit 1 }
      for (slow = 1; slow <= rows; ++slow) {
        for (fast = 1; fast <= rows; ++fast) {
          if (job[slow] != job[fast] || measured[slow] < 1.5 * measured[fast]) continue
          ++pairs
          if (guess[slow] > guess[fast]) ++right
          else printf "ranked wrongly: %s, %s\n", name[slow], name[fast]
        }
      }
      for (row = 1; row <= rows; ++row) {
        ours = our_flops[row]
        theirs = their_flops[row]
        if (row in unrecorded) ++unknown
        else if (ours == 0 && theirs == 0) ++without
        else if (magnitude(ours - theirs) <= 0.05 * theirs) ++near
        else printf "flops differ: %s, %.0f counted, %.0f measured\n", name[row], ours, theirs
      }
      printf "%d of %d pairs that differ by 1.5 times or more are ranked rightly\n", right, pairs
      printf "the median error of %d %s is %.0f%%\n", rows, noun, errors[int((rows + 1) / 2)]
      if (unknown) printf "the flops of %d %s are not recorded\n", unknown, noun
      if (unknown == rows) exit
      printf "the flops of %d of %d %s are within 5%% of Nsight Compute\047s; %d more have none in either\n",
        near, rows - unknown - without, noun, without
    }' "$scratch/estimates" "$scratch/flops" "$scratch/times"
  rm "$scratch/estimates"
}

compare_rungs() {
  echo "== The course's rungs"
  # shellcheck disable=SC2086  # the arguments are words
  while read -r stage arguments; do estimate "$stage" $arguments; done <tools/bench/estimates_sizes.txt
  sed 1d tools/bench/estimates.tsv | cut -f 1,3,4 >"$scratch/times"
  if [ -e $unseen/h100_rungs.tsv ]; then sed 1d $unseen/h100_rungs.tsv; fi >"$scratch/flops"
  compare rungs
}

compare_unseen() {
  echo "== The unseen kernels"
  [ -e $unseen/h100.tsv ] || { echo "error: $unseen/record.sh must first make h100.tsv" >&2 && exit 1; }
  for source in "$unseen"/*.cu; do estimate "$source"; done
  awk -F '\t' 'NR > 1 { print $1 "\t" $2 "#0\t" $3 }' $unseen/h100.tsv >"$scratch/times"
  awk -F '\t' 'NR > 1 { print $2 "#0\t" $4 }' $unseen/h100.tsv >"$scratch/flops"
  compare kernels
}

case ${1:-both} in
  rungs) compare_rungs ;;
  unseen) compare_unseen ;;
  both) compare_rungs; compare_unseen ;;
  *) echo "usage: estimates.sh [rungs|unseen]" >&2 && exit 2 ;;
esac
