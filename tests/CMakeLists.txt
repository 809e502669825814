find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_executable(laglab_tests
    core/abilities_test.cpp
    core/arena_test.cpp
    core/attributes_test.cpp
    core/behaviours_test.cpp
    core/physics_test.cpp
    core/portable_math_test.cpp
    core/prediction_test.cpp
    net/connection_test.cpp
    net/handshake_test.cpp
    net/link_test.cpp
    net/proxy_test.cpp
    net/socket_test.cpp
    net/wire_test.cpp
    page/report_test.cpp
    properties/aggregator_test.cpp
    properties/bad_network_test.cpp
    properties/convergence_test.cpp
    properties/delivery_test.cpp
    sim/arena_loading_test.cpp
    sim/expectations_test.cpp
    sim/findings_test.cpp
    sim/loading_test.cpp
    sim/lua_test.cpp
    sim/manual_test.cpp
    sim/matches_test.cpp
    sim/network_test.cpp
    sim/pitfalls_test.cpp
    sim/processes_test.cpp
    sim/saved_buffs_test.cpp
    sim/virtual_time_test.cpp
    support/files.cpp
    support/match.cpp
    support/program.cpp
    tools/by_hand_test.cpp
    tools/command_line_test.cpp
    tools/outputs_test.cpp
    tools/real_processes_test.cpp
    tools/traces_test.cpp
)
laglab_target(laglab_tests)
add_dependencies(laglab_tests laglab)
target_compile_definitions(laglab_tests PRIVATE
    LAGLAB_PROGRAM="$<TARGET_FILE:laglab>"
    LAGLAB_SOURCE_DIR="${laglab_SOURCE_DIR}")
# Optimising the tests' own code would take longer than it saves.
target_compile_options(laglab_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_link_libraries(laglab_tests PRIVATE
    laglab::sim GTest::gmock_main nlohmann_json::nlohmann_json rapidcheck)
gtest_discover_tests(laglab_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

# Every scenario is a test, and so is the loading of every kit.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${laglab_SOURCE_DIR}
     ${laglab_SOURCE_DIR}/scenarios/*.yaml)
foreach(file IN LISTS files)
    set(command run)
    if(file MATCHES "^scenarios/kits/")
        set(command check)
    endif()
    add_test(NAME ${file} COMMAND laglab ${command} ${file} WORKING_DIRECTORY ${laglab_SOURCE_DIR})
endforeach()
