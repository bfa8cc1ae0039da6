# Tab completion for cuda-lab and ./lab, in bash and zsh.
# shellcheck shell=bash

if [ -n "${ZSH_VERSION-}" ]; then
  whence compdef >/dev/null || { autoload -U compinit && compinit; }
  autoload -U bashcompinit && bashcompinit
fi

_cuda_lab() {
  local word
  COMPREPLY=()
  while IFS= read -r word; do
    COMPREPLY+=("$word")
  done < <("${COMP_WORDS[0]}" complete -- "${COMP_WORDS[@]:1:$((COMP_CWORD - 1))}" \
    "${COMP_WORDS[COMP_CWORD]}" 2>/dev/null)
}

# File names are offered when nothing else fits.
complete -o default -F _cuda_lab cuda-lab ./lab
