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

# The bundled kits are built in, so that they are found wherever the program is.
foreach(kit character melee shooter)
    set(file ${laglab_SOURCE_DIR}/scenarios/kits/${kit}.yaml)
    file(READ ${file} text)
    string(APPEND KIT_SOURCES "{\"kit:${kit}\", R\"kit(${text})kit\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
configure_file(loading/kit_sources.hpp.in generated/kit_sources.hpp @ONLY)
include(report/page/page.cmake)

laglab_library(sim
    checks/chains.cpp
    checks/cooldown_lag.cpp
    checks/digest.cpp
    checks/double_cue.cpp
    checks/double_spawn.cpp
    checks/figure_meter.cpp
    checks/figures.cpp
    checks/flicker.cpp
    checks/judge.cpp
    checks/lead_up.cpp
    checks/loose_tags.cpp
    checks/script_mistakes.cpp
    checks/settlement.cpp
    checks/stuck.cpp
    checks/traffic.cpp
    checks/traffic_meter.cpp
    checks/twin_runs.cpp
    checks/watch.cpp
    checks/windows.cpp
    drivers/bot.cpp
    drivers/cheats.cpp
    drivers/exchange.cpp
    drivers/inbox.cpp
    drivers/notices.cpp
    drivers/outlet.cpp
    drivers/processes.cpp
    drivers/real_time.cpp
    drivers/station.cpp
    drivers/step_player.cpp
    drivers/supervised.cpp
    drivers/virtual_time.cpp
    loading/abilities.cpp
    loading/actors.cpp
    loading/arena.cpp
    loading/attributes.cpp
    loading/combos.cpp
    loading/contradictions.cpp
    loading/cycles.cpp
    loading/document.cpp
    loading/effects.cpp
    loading/expectation_parts.cpp
    loading/expectations.cpp
    loading/faults.cpp
    loading/files.cpp
    loading/fingerprint.cpp
    loading/kits.cpp
    loading/link_settings.cpp
    loading/link_spec.cpp
    loading/link_steps.cpp
    loading/load.cpp
    loading/loader.cpp
    loading/measures.cpp
    loading/modifiers.cpp
    loading/montages.cpp
    loading/network.cpp
    loading/network_steps.cpp
    loading/overrides.cpp
    loading/paths.cpp
    loading/reactions.cpp
    loading/roster.cpp
    loading/rules.cpp
    loading/scripts.cpp
    loading/steps.cpp
    loading/weapons.cpp
    lua/api.cpp
    lua/api_actions.cpp
    lua/api_arena.cpp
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
    report/arena_narration.cpp
    report/figure_table.cpp
    report/html.cpp
    report/json.cpp
    report/junit.cpp
    report/narration.cpp
    report/packets.cpp
    report/proxy_figures.cpp
    report/stories.cpp
    report/text.cpp
    report/traffic_narration.cpp
    runner.cpp
    scenario/finding_kind.cpp
    scenario/names.cpp
    state/baseline.cpp
    state/buff_file.cpp
    state/saved_buffs.cpp
    text/links.cpp
    text/units.cpp
    text/words.cpp
    trace/compare.cpp
    trace/event_record.cpp
    trace/record.cpp
    trace/trace.cpp
    yaml/node.cpp
    yaml/read.cpp
)
target_include_directories(laglab_sim PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(laglab_sim PRIVATE LAGLAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(laglab_sim
    PUBLIC laglab::net
    PRIVATE cereal::cereal fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog
            PkgConfig::lua PkgConfig::xxhash PkgConfig::yaml)
