find_package(cereal REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
include(${laglab_SOURCE_DIR}/cmake/laglab-c-libraries.cmake)
laglab_find_c_libraries(REQUIRED)

file(READ lua/sandbox.lua SANDBOX_SOURCE)
configure_file(lua/sandbox_source.hpp.in generated/sandbox_source.hpp @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS lua/sandbox.lua)

# The bundled kits are built in, so that they are found wherever the program is.
foreach(kit character melee shooter)
    set(file ${laglab_SOURCE_DIR}/scenarios/kits/${kit}.yaml)
    file(READ ${file} text)
    string(APPEND KIT_SOURCES "{\"kit:${kit}\", R\"kit(${text})kit\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
configure_file(loading/sources/kit_sources.hpp.in generated/kit_sources.hpp @ONLY)
set(file ${laglab_SOURCE_DIR}/scenarios/playtest/arena.yaml)
file(READ ${file} ARENA_SOURCE)
configure_file(live/arena_source.hpp.in generated/arena_source.hpp @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
include(report/page/page.cmake)

laglab_sources(sources .)
laglab_library(sim ${sources})
target_include_directories(laglab_sim PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(laglab_sim PRIVATE LAGLAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(laglab_sim
    PUBLIC laglab::net
    PRIVATE $<BUILD_INTERFACE:cereal::cereal> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
            fmt::fmt ICU::i18n ICU::uc spdlog::spdlog
            PkgConfig::laglab_lua PkgConfig::laglab_xxhash PkgConfig::laglab_yaml)
