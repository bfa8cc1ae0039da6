name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    name: ${{ matrix.part }}
    strategy:
      fail-fast: false
      matrix:
        part: [course, clang, nvcc, packaging, site, lint]
    runs-on: ubuntu-latest
    # Debian 12 fixes the versions of clang-format and clang-tidy.
    container:
      image: debian:12
      # The grading sandbox makes namespaces, which Docker forbids by default.
      options: --privileged
    timeout-minutes: 45
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates curl bzip2
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2 # .ci/run gets nvcc and clang-tidy with it
      - run: git config --global --add safe.directory '*'
      - run: .ci/run ${{ matrix.part }}
