# dtl is headers only. conda-forge lacks it, so it is downloaded where the system has none either.
find_path(HONE_DTL_INCLUDE dtl/dtl.hpp)
if(NOT HONE_DTL_INCLUDE)
  message(NOTICE "Downloading dtl. Offline, name a copy's folder with -DHONE_DTL_INCLUDE=FOLDER")
  include(FetchContent)
  if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW)
  endif()
  FetchContent_Declare(dtl URL https://github.com/cubicdaiya/dtl/archive/v1.20.tar.gz
    URL_HASH SHA256=579f81bca88f4b9760a59d99c5a95bd8dd5dc2f20f33f1f9b5f64cb08979f54d
    SOURCE_SUBDIR dtl)
  FetchContent_MakeAvailable(dtl)
  set(HONE_DTL_INCLUDE ${dtl_SOURCE_DIR})
endif()

# Through a folder of its own, since all of /usr/include would hide a conda compiler's C library.
if(NOT HONE_DTL_INCLUDE IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
  file(COPY ${HONE_DTL_INCLUDE}/dtl DESTINATION ${PROJECT_BINARY_DIR}/include)
  target_include_directories(hone_headers SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/include)
endif()
