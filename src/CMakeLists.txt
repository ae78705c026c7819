# One library a folder, in the order of ARCHITECTURE.md. Each links the one before it.
function(hone_library folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(hone_${folder} STATIC ${sources})
  target_link_libraries(hone_${folder} PUBLIC ${ARGN})
endfunction()

hone_library(util hone_headers Threads::Threads)
target_include_directories(hone_util PUBLIC .)
hone_library(task hone_util)
# Every tensor passes through its loops, which -O2 leaves scalar.
set_source_files_properties(task/element_type.cpp PROPERTIES COMPILE_OPTIONS -O3)
hone_library(compile hone_task)
hone_library(protocol hone_compile)
hone_library(judge hone_protocol)
hone_library(profile hone_judge)
hone_library(project hone_profile)
hone_library(evaluator hone_project)
hone_library(executor hone_evaluator)
set_source_files_properties(executor/frames.cpp PROPERTIES
  COMPILE_DEFINITIONS HONE_VERSION="${PROJECT_VERSION}")
hone_library(model hone_executor CURL::libcurl)
hone_library(store hone_model SQLite::SQLite3)
hone_library(search hone_store)
hone_library(config hone_search ${HONE_YAML})
hone_library(init hone_config)
hone_library(report hone_init)
hone_library(export hone_report)
hone_library(mcp hone_export)

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/prompts/*.md ${PROJECT_SOURCE_DIR}/runtime/*)
list(FILTER embedded EXCLUDE REGEX "__pycache__|/[.]")
list(JOIN embedded "," embedded_list)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_command(OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${embedded_list}
          -DOUTPUT=embedded.cpp -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)
target_sources(hone_util PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)

file(GLOB worker_sources CONFIGURE_DEPENDS worker/*.cpp worker/cpu/*.cpp)
add_executable(hone-worker ${worker_sources})
target_link_libraries(hone-worker PRIVATE hone_protocol ${CMAKE_DL_LIBS})

add_library(hone-preload MODULE worker/inject/preload.cpp)
set_target_properties(hone-preload PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
target_link_libraries(hone-preload PRIVATE ${CMAKE_DL_LIBS})
target_link_options(hone-preload PRIVATE LINKER:--as-needed)
add_dependencies(hone-worker hone-preload)

if(HONE_CUDA AND HONE_CUDA_INCLUDE)
  file(GLOB cuda_sources CONFIGURE_DEPENDS worker/cuda/*.cpp)
  target_sources(hone-worker PRIVATE ${cuda_sources})
  target_include_directories(hone-worker SYSTEM PRIVATE ${HONE_CUDA_INCLUDE})
  target_compile_definitions(hone-worker PRIVATE HONE_WITH_CUDA)
  if(HONE_CUPTI_INCLUDE)
    target_include_directories(hone-worker SYSTEM PRIVATE ${HONE_CUPTI_INCLUDE})
    target_compile_definitions(hone-worker PRIVATE HONE_WITH_CUPTI)

    # It brings its own C++ library, since the program that loads it may have an older one.
    add_library(hone-inject MODULE worker/inject/inject.cpp worker/inject/copies.cpp
      worker/cuda/activity.cpp)
    set_target_properties(hone-inject PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden
      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
    target_include_directories(hone-inject PRIVATE .)
    target_include_directories(hone-inject SYSTEM PRIVATE ${HONE_CUDA_INCLUDE} ${HONE_CUPTI_INCLUDE})
    target_compile_definitions(hone-inject PRIVATE HONE_WITH_CUPTI)
    target_link_libraries(hone-inject PRIVATE hone_headers ${CMAKE_DL_LIBS} -static-libstdc++)
    target_link_options(hone-inject PRIVATE LINKER:--exclude-libs=ALL,-Bsymbolic,-z,defs,-z,nodelete)
    add_dependencies(hone-worker hone-inject)
  endif()
else()
  message(STATUS "No CUDA toolkit: hone is built for the CPU target only")
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(hone ${cli_sources})
target_link_libraries(hone PRIVATE hone_mcp)
set_source_files_properties(cli/main.cpp cli/bench_folder.cpp PROPERTIES
  COMPILE_DEFINITIONS HONE_VERSION="${PROJECT_VERSION}")
add_dependencies(hone hone-worker)
