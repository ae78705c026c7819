cmake_minimum_required(VERSION 3.22)
project(hone VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Makes CUDA and CPU kernels faster, with evidence")

option(HONE_WERROR "Treat warnings as errors" OFF)
option(HONE_TESTS "Build the tests" ON)
option(HONE_CUDA "Build the CUDA side of the worker if the toolkit is there" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
# An installed hone keeps the libraries that it was built with, such as a conda environment's.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${HONE_WERROR}>:-Werror>)

include(cmake/dependencies.cmake)
add_subdirectory(src)
include(cmake/install.cmake)
include(cmake/packages.cmake)
if(HONE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
