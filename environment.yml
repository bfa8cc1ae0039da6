# Everything that CUDA Lab needs, for a machine on which you are not root:
#   conda env create -f environment.yml && conda activate cuda-lab
# For a GPU, add a toolkit that your driver supports: see docs/setup.md.
name: cuda-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx=13
  - cmake>=3.22
  - ninja
  - backtrace
  - bubblewrap
  - catch2=3.4
  - clang-19
  - cli11
  - cmark-gfm
  - fmt
  - libarchive
  - libboost-devel
  - libopenblas
  - llvm-openmp
  - llvmdev=19
  - nlohmann_json
  - pcre2
  - tomlplusplus
