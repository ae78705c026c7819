# All that hone needs to build and to run, without root. docs/install.md has the commands.
name: hone
channels:
  - conda-forge
  - nodefaults
dependencies:
  # hone compiles kernels as it runs, so these stay in use after the build.
  - gcc=13
  - gxx=13
  - libcurl
  - libsqlite
  - yaml-cpp
  # Only for the build.
  - cmake>=3.22
  - ninja
  - cli11>=2.1,<3
  - cpp-expected
  - fmt>=9,<11
  - nlohmann_json
  - tomlplusplus
  - xxhash
  # For the GPU. Without these hone builds for the CPU, or takes the toolkit that is on the PATH.
  - cuda-version>=12.4,<14
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-cupti-dev
  - cuda-sanitizer-api
  - libcublas-dev
