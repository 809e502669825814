find_package(cereal REQUIRED)
find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_path(LAGLAB_UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
include(${laglab_SOURCE_DIR}/cmake/laglab-c-libraries.cmake)
laglab_find_c_libraries(REQUIRED)

# Users link this one library, which holds every layer.
laglab_library(sim simulation.cpp)
target_link_libraries(laglab_sim PUBLIC laglab::net PRIVATE fmt::fmt)

# laglab_layer(NAME USES FOLDER... [LIBRARIES LIBRARY...] [HEADERS HEADER_ONLY_LIBRARY...])
function(laglab_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LIBRARIES;HEADERS")
    set(target laglab_sim_${name})
    laglab_sources(sources ${name})
    add_library(${target} OBJECT ${sources})
    laglab_target(${target})
    laglab_limit_includes(${target} sim/${name} ${layer_USES})
    target_compile_definitions(${target} PRIVATE LAGLAB_VERSION="${PROJECT_VERSION}")
    target_link_libraries(${target} PRIVATE laglab::net fmt::fmt ${layer_LIBRARIES} ${layer_HEADERS})
    target_sources(laglab_sim PRIVATE $<TARGET_OBJECTS:${target}>)
    target_link_libraries(laglab_sim PRIVATE ${layer_LIBRARIES})
endfunction()

set(json nlohmann_json::nlohmann_json)
set(below sim/base sim/model core/base)
laglab_layer(base HEADERS ${json}
             LIBRARIES Iconv::Iconv PkgConfig::laglab_uv PkgConfig::laglab_xxhash PkgConfig::laglab_yaml)
target_include_directories(laglab_sim_base SYSTEM PRIVATE ${LAGLAB_UTFCPP_INCLUDE_DIR})
laglab_layer(model USES sim/base core/base)
laglab_layer(script USES ${below} core/arena LIBRARIES PkgConfig::laglab_lua)
laglab_layer(unreal USES ${below} LIBRARIES libcsv::csv HEADERS ${json})
laglab_layer(checks USES ${below} core/prediction HEADERS ${json})
laglab_layer(load USES ${below} sim/script sim/unreal sim/checks HEADERS ${json})
laglab_layer(run USES ${below} sim/script sim/load sim/checks core/arena net/wire
             LIBRARIES spdlog::spdlog HEADERS cereal::cereal)
laglab_layer(trace USES ${below} sim/load sim/checks sim/run HEADERS ${json})
laglab_layer(search USES ${below} sim/unreal sim/load sim/checks sim/run HEADERS ${json})
laglab_layer(report USES ${below} sim/unreal sim/load sim/checks sim/run sim/search HEADERS ${json})

# A list, because the linker drops a file that only registers itself from a static library.
laglab_sources(describers checks/findings)
list(TRANSFORM describers REPLACE ".*/(.*)\\.cpp" "describe_\\1")
list(JOIN describers ", " describers)
configure_file(checks/check_list.hpp.in generated/embedded/check_list.hpp @ONLY)
target_include_directories(laglab_sim_checks PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

laglab_embed(laglab_sim_script sandbox script/sandbox.lua)
laglab_embed(laglab_sim_load kits ../scenarios/kits/character.yaml ../scenarios/kits/melee.yaml
             ../scenarios/kits/shooter.yaml ../scenarios/kits/caster.yaml
             ../scenarios/kits/carbine.yaml ../scenarios/kits/brawler.yaml)
include(report/page/page.cmake)
