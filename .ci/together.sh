# Joins small CUDA programs into one file, as a tool spends most of its time on their headers.
# Sourced by .ci/lint and .ci/nvcc.
# shellcheck shell=bash

included_by() { sed -n 's/^#include \([<"][^>"]*[>"]\|LAB_ANSWER\).*/\1/p' "$@"; }

# A macro would reach the next program, and clang-tidy looks at some lines only in a main file.
can_share() {
  ! grep -qE '^ *(# *(if|define|undef)|using [^=]*;|namespace \w+ =|extern "C"|void\* operator new)' "$1" || return 1
  local header
  while read -r header; do
    case $header in
      LAB_ANSWER | '<thrust/'* | '<cub/'*) return 1 ;;
      '<'* | '"'*../common/*) ;;
      *) [ ! -e "${1%/*}/${header//\"/}" ] || return 1 ;; # not of common/ or the harness
    esac
  done < <(included_by "$1")
}

# join_programs LIST: writes LIST.cu, with all their headers and then each program in a namespace.
join_programs() {
  local programs program number=0
  mapfile -t programs <"$1"
  {
    included_by "${programs[@]}" | sed 's|^".*/common/|"|; s|^|#include |' | sort -u
    for program in "${programs[@]}"; do
      printf 'namespace program_%d {\n#include "%s"\n}\n' $((++number)) "$PWD/$program"
    done
  } >"$1.cu"
}

# try_together FOLDER COMMAND...: runs COMMAND on groups of the programs that standard input lists.
# FOLDER/passed lists those whose group passed. The caller must still try those in FOLDER/alone,
# so a complaint is always about one program as it stands.
try_together() {
  local folder=$1 program group
  mkdir "$folder"
  while read -r program; do
    if can_share "$program"; then echo "$program" >&3; else echo "$program"; fi
  done >"$folder/alone" 3>"$folder/shared"

  split --lines=32 "$folder/shared" "$folder/group_"
  find "$folder" -name 'group_*' >"$folder/groups"
  while read -r group; do join_programs "$group"; done <"$folder/groups"
  # shellcheck disable=SC2016 # the inner shell expands these
  for_each bash -c 'if "${@:1:$#-1}" "${!#}.cu" &>"${!#}.log"; then touch "${!#}.passed"; fi' \
    bash "${@:2}" <"$folder/groups"

  while read -r group; do
    if [ -f "$group.passed" ]; then cat "$group"; else cat "$group" >>"$folder/alone"; fi
  done <"$folder/groups" >"$folder/passed"
  echo "$(wc -l <"$folder/passed") programs passed in groups, and $(wc -l <"$folder/alone") are tried alone."
}
