# Installs Debian packages, with the user's consent. Sourced by build.sh and .ci/run.
# shellcheck shell=sh

consent=''

has() { command -v "$1" >/dev/null 2>&1; }

is_root() { [ "$(id -u)" -eq 0 ]; }

as_root() {
  if is_root; then "$@"; else sudo "$@"; fi
}

# Root and CI are not asked; anyone else is asked once, if there is a terminal to ask on.
may_install() {
  has apt-get || return 1
  is_root && return 0
  has sudo || return 1
  [ -n "${CI-}" ] && return 0
  if [ -z "$consent" ] && [ -t 0 ] && [ -t 2 ]; then
    printf 'CUDA Lab needs: %s\nInstall them, and the libraries it may lack, with sudo apt-get? [Y/n] ' "$*"
    read -r consent || consent=no
    consent=${consent:-yes}
  fi
  case $consent in [Yy]*) return 0 ;; *) return 1 ;; esac
}

apt_get() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -o Acquire::Retries=1 \
    -o Acquire::http::Timeout=15 -o DPkg::Lock::Timeout=300 "$@" </dev/null
}

# Not grep -q: it would close the pipe early, which fails under the pipefail of .ci/.
is_offered() {
  apt-cache policy "$1" 2>/dev/null | grep -E '^ +(\*\*\* )?[0-9][^ ]* [0-9]+$' >/dev/null
}

# Installs those of the packages that this system offers, and fails if that is none.
install_packages() {
  may_install "$@" || return 1
  echo "Installing $*..."
  apt_get -qq update || true # one dead source need not stop the others
  for package in "$@"; do
    shift
    if is_offered "$package"; then set -- "$@" "$package"; fi
  done
  [ $# -gt 0 ] || return 1
  # An installation that was interrupted leaves dpkg refusing any other.
  as_root dpkg --configure -a >/dev/null 2>&1 </dev/null || true
  apt_get -qq install --no-install-recommends "$@" >/dev/null
}

explain_how_to_install() {
  if has apt-get; then
    echo "  sudo apt-get update && sudo apt-get install $*"
  else
    echo "  install what Debian calls $* with your system's package manager"
  fi
  echo "or, without root:"
  echo "  conda env create -f environment.yml && conda activate cuda-lab"
}
