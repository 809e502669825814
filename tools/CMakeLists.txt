find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)

add_executable(laglab
    cli/explain.cpp
    cli/logging.cpp
    cli/main.cpp
    cli/node.cpp
    cli/options.cpp
    cli/output.cpp
    cli/progress.cpp
    cli/proxy.cpp
    cli/scenarios.cpp
    cli/traces.cpp
    cli/views.cpp
)
laglab_target(laglab)
set_target_properties(laglab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${laglab_BINARY_DIR})
target_compile_definitions(laglab PRIVATE LAGLAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(laglab PRIVATE laglab::sim CLI11::CLI11 spdlog::spdlog Threads::Threads)

if(LAGLAB_BUILD_TESTS OR LAGLAB_FUZZ)
    add_subdirectory(fuzz)
endif()
if(LAGLAB_BENCHMARKS)
    add_subdirectory(bench)
endif()
