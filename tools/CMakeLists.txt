find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(playtest)

# What `laglab init` writes is built in.
foreach(file IN ITEMS editor/api.lua editor/scenario.schema.json
                      starter/luarc.json starter/shot.yaml starter/workflow.yml)
    file(READ ${file} text)
    string(MAKE_C_IDENTIFIER ${file} name)
    string(APPEND STARTER_FILES "inline constexpr std::string_view ${name} = R\"file(${text})file\";\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
configure_file(cli/starter_files.hpp.in generated/starter_files.hpp @ONLY)

laglab_sources(sources cli)
add_executable(laglab ${sources})
add_executable(laglab::program ALIAS laglab)
laglab_target(laglab)
target_include_directories(laglab PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
set_target_properties(laglab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${laglab_BINARY_DIR})
target_compile_definitions(laglab PRIVATE LAGLAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(laglab PRIVATE laglab::playtest CLI11::CLI11 spdlog::spdlog Threads::Threads)

if(LAGLAB_BUILD_TESTS OR LAGLAB_FUZZ)
    add_subdirectory(fuzz)
endif()
if(LAGLAB_BUILD_TESTS OR LAGLAB_BENCHMARKS)
    add_subdirectory(browser)
endif()
if(LAGLAB_BENCHMARKS)
    add_subdirectory(bench)
endif()
