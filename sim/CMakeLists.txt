find_package(cereal REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
include(${laglab_SOURCE_DIR}/cmake/laglab-c-libraries.cmake)
laglab_find_c_libraries(REQUIRED)

laglab_sources(sources .)
laglab_library(sim ${sources})
laglab_embed(laglab_sim sandbox lua/sandbox.lua)
laglab_embed(laglab_sim kits ../scenarios/kits/character.yaml ../scenarios/kits/melee.yaml
             ../scenarios/kits/shooter.yaml)
laglab_embed(laglab_sim playtest ../scenarios/playtest/arena.yaml)
include(report/page/page.cmake)
target_compile_definitions(laglab_sim PRIVATE LAGLAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(laglab_sim
    PUBLIC laglab::net
    PRIVATE $<BUILD_INTERFACE:cereal::cereal> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
            fmt::fmt ICU::i18n ICU::uc spdlog::spdlog
            PkgConfig::laglab_lua PkgConfig::laglab_xxhash PkgConfig::laglab_yaml)
