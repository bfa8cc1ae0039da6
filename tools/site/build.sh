#!/bin/sh
# Builds the lessons, the tasks and the manual into a static site, in build/site.
set -eu

root=$(dirname "$(readlink -f "$0")")/../..
packages='mkdocs mkdocs-material python3-pymdownx'

# shellcheck source=tools/lab/bootstrap/packages.sh
. "$root/tools/lab/bootstrap/packages.sh"

# Debian's packages are for Debian's Python, which need not be the first on the PATH.
find_python() {
  for python in python3 /usr/bin/python3; do
    if "$python" -c 'import mkdocs, material, pymdownx' 2>/dev/null; then return 0; fi
  done
  return 1
}

# shellcheck disable=SC2086 # the list is meant to split into words
if ! find_python && ! { install_packages $packages && find_python; }; then
  echo "error: the site needs MkDocs and its Material theme. To get them:" >&2
  echo "  sudo apt-get update && sudo apt-get install $packages" >&2
  exit 2
fi
exec "$python" "$root/tools/site/book.py"
