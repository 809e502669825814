// What a packet carries, in the terms that a person uses to aim a fault or to read a report.
#pragma once

#include <laglab/core/types.hpp>

#include <array>
#include <bitset>
#include <string_view>

namespace laglab::net {

// In the order of `message_kind_names`. Digests depend on the numbers, so a new one goes last.
enum class MessageKind : std::uint8_t {
    activation,
    verdict,
    target_data,
    input,
    end,
    login,
    cue,
    move,
    hit_verdict,
    attribute,
    effect,
    tag,
    montage,
    grant,
    pose,
    avatar,
    projectile,
    catch_up,
    property,
    rpc,
    spawn,
    clock,
};

constexpr bool is_state(MessageKind kind) {
    return kind >= MessageKind::attribute && kind <= MessageKind::property;
}

inline constexpr auto message_kind_names = std::to_array<std::string_view>(
    {"activation",  "verdict",   "target-data", "input", "end",     "login", "cue",  "move",
     "hit-verdict", "attribute", "effect",      "tag",   "montage", "grant", "pose", "avatar",
     "projectile",  "catch-up",  "property",    "rpc",   "spawn",   "clock"});

using MessageKinds = std::bitset<message_kind_names.size()>;

// Describes one message or one value of state. It is never sent.
struct Label {
    MessageKind kind{};
    ActorId actor{};
    std::optional<AbilityId> ability{};
    PredictionKey key{};
    ActivationId activation{};
    MessageKinds batched{}; // What else the same message holds.
};

// One thing in one packet. A large message is in several.
struct PacketItem {
    Label label{};
    std::uint16_t bytes = 0;
    bool is_resend = false;
};

} // namespace laglab::net
