# What building and testing whowins needs, from conda-forge:
#   conda env create --file environment.yml && conda activate whowins && scripts/test
name: whowins
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - cli11
  - coin-or-clp
  - fmt
  - gmp
  - libedit
  - libhwy
  - libiconv
  - libutf8proc
  - libzip
  - nlohmann_json
  - pugixml
  - tbb-devel
  - zstd
  # For the tests.
  - gmock
  - gtest
  - python
