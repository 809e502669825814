// Everything that can be observed on a machine, as one stream of small events.
#pragma once

#include <laglab/core/types.hpp>

namespace laglab {

// Each comment gives the meaning of `subject`, then of the other fields that the kind uses.
// Digests depend on the numbers, so a new kind goes at the end of its group.
// NOLINTNEXTLINE(readability-enum-initial-value): each group starts at a multiple of 32.
enum class EventKind : std::uint8_t {
    input_pressed = 0, // Ability.
    input_released,    // Ability.
    ability_activated, // Ability.
    ability_refused,   // Ability. reason: Refusal. related: the tag or attribute at fault.
    ability_confirmed, // Ability. The server's verdict, on the owner.
    ability_rejected,  // Ability. The server's verdict, on the owner.
    ability_committed, // Ability. related: the waits that its body had got past.
    commit_failed,     // Ability. reason and related: as for a refusal.
    // Ability. related: on the server, the waits that its body had got past. On a client, those
    // that it had got past at its last call.
    ability_ended,
    ability_cancelled,  // Ability. cause: timer if the server gave up waiting for its owner.
    ability_granted,    // Ability.
    ability_revoked,    // Ability.
    end_ignored,        // Ability. The server goes on, though the owner has ended or cancelled it.
    misconduct_refused, // Misconduct. The server refused what the actor's client sent.
    cheat_started,      // From here on, this client's own view proves nothing.
    ability_chained,    // Ability. related: the number of the owner's activation that started it.

    key_opened = 32, // related: the number of the key that it depends on, or 0.
    key_processed,   // The server wrote the key into its ring.
    key_caught_up,
    key_rejected,
    key_swept, // Given up as stale, and treated as caught up.

    effect_applied = 64, // Effect. value: its seconds, if its caller gave them.
    effect_blocked,      // Effect. reason: Blocked.
    effect_inhibited,    // Effect.
    effect_resumed,      // Effect.
    effect_changed,      // Effect. value: its stacks over all instances.
    magnitude_missing,   // Effect. related: the tag that its caller did not set.
    not_predicted,       // reason: Unpredicted, which also says what the subject is.
    attribute_changed,   // Attribute. value: the current value.
    tag_changed,         // Tag. value: 1 or 0. related: 1 if it follows from a child tag.
    event_sent,          // Tag. value: the magnitude.
    logged_in,
    logged_out,
    loose_tag_changed, // Tag. value: its count on this machine alone. related: 1 if it rose.

    cue_added = 96,      // Tag. related: Serial, or 0 if predicted.
    cue_executed,        // Likewise.
    cue_removed,         // Likewise.
    cue_on_active,       // Likewise. This machine saw a lasting cue begin.
    cue_skipped,         // Tag. The server's cue bore a key of this client's.
    cue_dropped,         // Tag. It was over the server's cap on multicasts.
    montage_started,     // Montage.
    montage_completed,   // Montage.
    montage_interrupted, // Montage.
    montage_section,     // Montage. value: the SectionId that it has entered.
    montage_snapped,     // Montage. value: the seconds by which this client was corrected.

    // The subject of these is the peer. A packet is named by its sender's frame and its `reason`,
    // which is its place in that frame. Spans of time are in microseconds.
    packet_sent = 128, // value: bytes. related: its delay. cause: timer if TCP sent it again.
    packet_lost,       // value: bytes. related: net::Loss.
    packet_refused,    // reason: net::PacketRefusal.
    message_refused,   // The peer may not send what it sent.
    disconnected,      // reason: net::CloseReason. cause: replicated if the peer closed it.
    connected,         // After the start.
    packet_duplicated, // As packet_sent, for the copy.
    // Follows its packet. reason: net::MessageKind. value: bytes. related: AbilityId + 1, or 0.
    // cause: timer for a resend.
    packet_carried,
    packet_received, // value: bytes. related: the time since it was sent.
    link_changed,    // related: how many changes of that direction came before.
    fault_matched,   // Comes before its packet. related: the position among the scenario's faults.
    machine_frozen,  // It has no subject. value: seconds.
    fell_behind,     // Follows packet_received. related: the time by which it missed its frame.

    // A machine's state at the end, as far as it is replicated. Values of 0 are left out, except
    // for attributes.
    final_attribute = 160, // Attribute. value: the current value.
    final_base,            // Attribute. value: the base value.
    final_tag,             // Tag. value: its count, from effects and replicated loose tags.
    final_effect,          // Effect. value: its stacks.
    final_cue,             // Tag. value: how many times it is playing.
    final_montage,         // Montage. value: 1.
    final_ability,         // Ability. value: 1. It is granted.
    final_key,             // A key that is still pending.
    final_prediction,      // Effect. It still stands. Without a key, only its clock is ahead.
    final_traffic,         // The peer, which has yet to acknowledge something.
    final_offline,         // This client is logged out, and reports nothing else.
    final_position,        // The axis, from 0. value: the coordinate.
    final_avatar,          // 0: value counts respawns. 1: value is 1 if it is dead.
    final_projectile,      // Projectile. value: how many of the server's are in flight.
    final_activation,      // Ability, still running. reason: Waiting. value: 1 if it has a twin.

    position_changed = 192, // The axis, from 0. value: the coordinate.
    position_corrected,     // value: how far the server's word moved the owner.
    shot_fired,             // Weapon. value: its spread. related: the cartridge.
    marker_shown,           // Weapon. related: the target.
    marker_confirmed,       // Likewise.
    marker_dropped,         // Likewise.
    hit_accepted,           // Weapon. related: the target. value: the damage.
    hit_replaced,           // Weapon. related: the target. reason: HitFault.
    swing_hit,              // Montage. related: the target.
    projectile_spawned,     // Projectile. related: Serial, or 0 if it is a client's own.
    projectile_gone,        // Likewise.
    projectile_hit,         // Projectile. related: the target.
    projectiles_changed,    // Projectile. value: how many of the actor's are in flight.
    died,                   // related: the killer, which is the actor itself if there is none.
    respawned,
    hud_changed,   // Widget. value: what it shows.
    binding_stale, // Attribute. A listener is still on the avatar that has gone.
};

enum class EventGroup : std::uint8_t { ability, key, state, display, traffic, final, arena };

constexpr EventGroup group_of(EventKind kind) {
    return static_cast<EventGroup>(index_of(kind) / 32);
}

enum class Cause : std::uint8_t {
    local,      // This machine's own decision.
    initial,    // The state before frame 0.
    predicted,  // Done ahead of the server, under the event's key.
    replicated, // News from another machine.
    rejection,  // Undo.
    catch_up,   // Redo.
    timer,
};

// Why an ability could not start or commit, in the order of checking.
enum class Refusal : std::uint8_t {
    offline,
    not_granted,
    networking, // Its execution policy does not let that machine start it.
    security,
    cooldown,
    cost,
    tags_blocked,
    tags_missing,
    custom,
    already_active,
    nested_too_deep,
    forced, // The server was told to reject it.
    parent_rejected,
};

// Why an effect was not applied.
enum class Blocked : std::uint8_t { offline, immune, tags, overflow };

// What a client left to the server.
enum class Unpredicted : std::uint8_t {
    commit_outside_window, // The subject is the ability.
    effect_outside_window, // The subject is the effect.
    cue_outside_window,    // The subject is the tag.
    periodic_effect,       // The subject is the effect.
    removal,               // The subject is the effect.
    execution,             // The subject is the effect.
    effect_on_target,      // The subject is the effect. The rules switch its prediction off.
    authority,             // A base value, a grant, a revocation, a set or a replicated tag.
};

// What could still wake a body. Of several, the first counts.
enum class Waiting : std::uint8_t {
    time,
    input,
    state, // A tag or an attribute.
    event,
    peer, // The run on the other machine.
};

// Why the server counted a hit as a miss, in the order of checking.
enum class HitFault : std::uint8_t {
    fire_rate,
    pellet_count,
    origin, // The shooter has not been where the shot came from.
    dead,
    range,
    missed,
    line_of_sight,
};

// What no honest client sends.
enum class Misconduct : std::uint8_t {
    absurd_numbers,
    foreign_actor,
    bad_key,
    flood,
};

struct Event {
    Time time{}; // The frame's nominal time.
    MachineId machine{};
    EventKind kind{};
    ActorId actor{};
    std::uint16_t subject = 0;
    std::uint8_t reason = 0;
    std::uint32_t related = 0;
    float value = 0;
    Cause cause = Cause::local;
    PredictionKey key{};
    ActivationId activation{};
    SourceLine line{};

    friend bool operator==(const Event&, const Event&) = default;
};

// A sink only watches: it must not call back into whatever feeds it.
class EventSink {
public:
    virtual ~EventSink() = default;
    virtual void on_event(const Event& event) = 0;
};

} // namespace laglab
