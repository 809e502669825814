cmake_minimum_required(VERSION 3.25)
project(scenario_test LANGUAGES CXX)

# A project around this one may have brought laglab in, by add_subdirectory or FetchContent.
if(NOT TARGET laglab::sim)
    find_package(laglab 0.1 REQUIRED)
endif()
find_package(GTest REQUIRED)

add_executable(scenario_test charge_test.cpp)
target_link_libraries(scenario_test PRIVATE laglab::sim GTest::gtest_main)

enable_testing()
add_test(NAME examples/scenario-test COMMAND scenario_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
