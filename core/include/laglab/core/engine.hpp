// What differs between versions of Unreal. Each switch is read at one place in the runtime.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace laglab {

// In the order of `engine_version_names`.
enum class EngineVersion : std::uint8_t {
    v4_27,
    v5_0,
    v5_1,
    v5_2,
    v5_3,
    v5_4,
    v5_5,
    v5_6,
    v5_7,
    v5_8
};

inline constexpr auto engine_version_names = std::to_array<std::string_view>(
    {"4.27", "5.0", "5.1", "5.2", "5.3", "5.4", "5.5", "5.6", "5.7", "5.8"});

// What becomes of a prediction whose key has fallen too far behind.
enum class StaleKeys : std::uint8_t { catch_up, reject, drop };

// Which clients get a replicated value.
enum class Recipients : std::uint8_t { none, owner, others, all };

// One row of the table of versions. A project can change any switch afterwards.
struct Engine {
    EngineVersion version = EngineVersion::v5_8;
    bool replicates_owned_tags = version >= EngineVersion::v5_0;
    // To an owner whose own run of the ability has them already.
    bool echoes_owned_tags = version >= EngineVersion::v5_7;
    // To an owner who gets the effects too.
    bool echoes_effect_tags = version == EngineVersion::v5_7;
    Recipients replicated_tags = version >= EngineVersion::v5_1   ? Recipients::all
                                 : version == EngineVersion::v5_0 ? Recipients::others
                                                                  : Recipients::none;
    StaleKeys stale_keys = version >= EngineVersion::v5_5 ? StaleKeys::drop : StaleKeys::catch_up;
    // A catch-up always reaches the keys that depend on its own.
    bool catches_up_parents = version >= EngineVersion::v5_5;
    bool predicts_stacks = version >= EngineVersion::v5_7;
    bool doubles_host_cues = version < EngineVersion::v5_5;
    // If not, such an ability counts as one instance for each actor.
    bool allows_non_instanced = version < EngineVersion::v5_5;
    // If not, the montage task lacks that option, and asking for it does nothing.
    bool allows_interrupt_after_blend_out = version >= EngineVersion::v5_3;
    bool checks_instant_modifier_tags = version >= EngineVersion::v5_4;
    // When a spec is applied to target data.
    bool recaptures_source = version < EngineVersion::v5_7;
};

} // namespace laglab
