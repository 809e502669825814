find_package(cereal REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
# The C build of Lua, whose yields are far cheaper than the C++ build's.
pkg_search_module(lua REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua>=5.4)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

file(READ lua/sandbox.lua SANDBOX_SOURCE)
configure_file(lua/sandbox_source.hpp.in generated/sandbox_source.hpp @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS lua/sandbox.lua)

laglab_library(sim
    checks/digest.cpp
    checks/double_cue.cpp
    checks/judge.cpp
    checks/lead_up.cpp
    checks/script_mistakes.cpp
    checks/settlement.cpp
    checks/watch.cpp
    drivers/exchange.cpp
    drivers/notices.cpp
    drivers/processes.cpp
    drivers/real_time.cpp
    drivers/station.cpp
    drivers/step_player.cpp
    drivers/supervised.cpp
    drivers/virtual_time.cpp
    loading/abilities.cpp
    loading/actors.cpp
    loading/attributes.cpp
    loading/combos.cpp
    loading/cycles.cpp
    loading/document.cpp
    loading/effects.cpp
    loading/expectations.cpp
    loading/files.cpp
    loading/fingerprint.cpp
    loading/load.cpp
    loading/loader.cpp
    loading/modifiers.cpp
    loading/montages.cpp
    loading/network.cpp
    loading/overrides.cpp
    loading/reactions.cpp
    loading/rules.cpp
    loading/scripts.cpp
    loading/steps.cpp
    lua/api.cpp
    lua/api_actions.cpp
    lua/api_questions.cpp
    lua/api_tasks.cpp
    lua/call.cpp
    lua/literals.cpp
    lua/sandbox.cpp
    lua/state.cpp
    lua/values.cpp
    lua/vm.cpp
    posix/durable_file.cpp
    posix/process.cpp
    report/json.cpp
    report/narration.cpp
    report/text.cpp
    runner.cpp
    scenario/names.cpp
    state/buff_file.cpp
    state/saved_buffs.cpp
    text/units.cpp
    text/words.cpp
    yaml/node.cpp
    yaml/read.cpp
)
target_include_directories(laglab_sim PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(laglab_sim
    PUBLIC laglab::net
    PRIVATE cereal::cereal fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog
            PkgConfig::lua PkgConfig::xxhash PkgConfig::yaml)
