# Only libcurl and SQLite are linked, so a built hone can be copied to a machine that has no more.
find_package(Threads REQUIRED)
find_package(CURL REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(HONE_YAML NAMES libyaml-cpp.a yaml-cpp REQUIRED)

# Their CMake targets are missing on some systems or link a shared library; the headers suffice.
add_library(hone_headers INTERFACE)
foreach(header CLI/CLI.hpp tl/expected.hpp toml++/toml.h xxhash.h yaml-cpp/yaml.h)
  string(MAKE_C_IDENTIFIER "HONE_INCLUDE_${header}" variable)
  find_path(${variable} ${header} REQUIRED)
  target_include_directories(hone_headers SYSTEM INTERFACE ${${variable}})
endforeach()
target_link_libraries(hone_headers INTERFACE fmt::fmt-header-only nlohmann_json::nlohmann_json)
include(${CMAKE_CURRENT_LIST_DIR}/dtl.cmake)

# The worker needs only the toolkit's headers: it loads the driver and CUPTI at run time.
if(HONE_CUDA)
  find_program(HONE_NVCC NAMES $ENV{CUDACXX} nvcc PATH_SUFFIXES bin
    PATHS ENV CUDA_HOME /usr/local/cuda $ENV{HOME}/.local/share/hone/cuda)
  if(HONE_NVCC)
    file(REAL_PATH ${HONE_NVCC} nvcc_path)
    cmake_path(GET nvcc_path PARENT_PATH nvcc_folder)
    # conda's toolkit has its headers only under targets/.
    set(toolkit_headers ${nvcc_folder}/../include ${nvcc_folder}/../extras/CUPTI/include
      ${nvcc_folder}/../targets/${CMAKE_SYSTEM_PROCESSOR}-linux/include
      ${nvcc_folder}/../targets/sbsa-linux/include)
    find_path(HONE_CUDA_INCLUDE cuda.h HINTS ${toolkit_headers})
    find_path(HONE_CUPTI_INCLUDE cupti.h HINTS ${toolkit_headers})
  endif()
endif()
