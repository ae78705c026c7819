find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
include(GoogleTest)

# Tests spend their time in the product, and optimising them doubles their build.
add_compile_options(-O0)

add_library(hone_test_support STATIC support/support.cpp support/gallery.cpp)
target_include_directories(hone_test_support PUBLIC .)
target_link_libraries(hone_test_support PUBLIC hone_export GTest::gtest GTest::gmock)

# Tests find their data from the working directory, so the programs also run on another machine.
function(hone_tests name)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_executable(${name} support/main.cpp ${sources})
  target_link_libraries(${name} PRIVATE hone_test_support)
  add_dependencies(${name} hone)
  gtest_discover_tests(${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES TIMEOUT 240)
endfunction()

# Apart, because it needs no HTTP library and so runs on a GPU node that has none.
hone_tests(hone-gpu-tests gpu)
hone_tests(hone-tests unit end_to_end)
target_sources(hone-tests PRIVATE support/model_server.cpp)
target_link_libraries(hone-tests PRIVATE PkgConfig::HTTPLIB rapidcheck)

# Those that build programs or CUDA, or need PyTorch, take minutes, so only scripts/test --all runs them.
file(GLOB slow_tests CONFIGURE_DEPENDS slow/*.cpp)
add_executable(hone-slow-tests support/main.cpp support/model_server.cpp ${slow_tests})
target_link_libraries(hone-slow-tests PRIVATE hone_test_support PkgConfig::HTTPLIB)
add_dependencies(hone-slow-tests hone)

# Minutes of measuring on a GPU, so ctest leaves them out.
file(GLOB benchmarks CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(hone-benchmarks support/main.cpp ${benchmarks})
target_link_libraries(hone-benchmarks PRIVATE hone_test_support)
add_dependencies(hone-benchmarks hone)

# It is its own simulated executor. scripts/test-remote runs it.
file(GLOB pool_tests CONFIGURE_DEPENDS pool/*.cpp)
add_executable(hone-pool-tests ${pool_tests})
target_link_libraries(hone-pool-tests PRIVATE hone_test_support)
