// What a scenario expects to see.
#pragma once

#include "sim/base/text/input_error.hpp"
#include "sim/model/figure_kind.hpp"
#include "sim/model/finding_kind.hpp"
#include "sim/model/visibility.hpp"

#include <laglab/core/events.hpp>

#include <variant>
#include <vector>

namespace laglab::sim {

// In the order of `subject_names`.
enum class SubjectKind : std::uint8_t {
    attribute,
    tag,
    position,
    correction,
    hud,
    effect,
    weapon,
    projectile,
    ability,
    cue,
    montage,
    marker,
    avatar,
    misconduct,
    traffic
};

inline constexpr auto subject_names = std::to_array<std::string_view>(
    {"attribute", "tag", "position", "correction", "hud", "effect", "weapon", "projectile",
     "ability", "cue", "montage", "marker", "avatar", "misconduct", "traffic"});

constexpr bool has_value(SubjectKind kind) {
    return kind <= SubjectKind::projectile;
}

constexpr bool has_events(SubjectKind kind) {
    return kind >= SubjectKind::effect && kind != SubjectKind::traffic;
}

// What a subject's value is of the numbers that its events carry.
enum class Fold : std::uint8_t { latest, largest, total, count };

// The subjects of `traffic`.
enum class Direction : std::uint8_t { up, down };

// In the order of Refusal.
inline constexpr auto refusal_names = std::to_array<std::string_view>(
    {"offline", "not-granted", "networking", "security", "cooldown", "cost", "tags-blocked",
     "tags-missing", "custom", "already-active", "nested-too-deep", "forced", "parent-rejected"});

constexpr bool has_tag_at_fault(Refusal reason) {
    return reason == Refusal::cooldown || reason == Refusal::tags_blocked ||
           reason == Refusal::tags_missing;
}

// In the order of HitFault.
inline constexpr auto hit_fault_names = std::to_array<std::string_view>(
    {"fire-rate", "pellet-count", "origin", "dead", "range", "missed", "line-of-sight"});

// In the order of Misconduct.
inline constexpr auto misconduct_names =
    std::to_array<std::string_view>({"absurd-numbers", "foreign-actor", "bad-key", "flood"});

// The events that expectations can see, and their names in a scenario.
struct ObservableEvent {
    enum class Use : std::uint8_t {
        value,      // It carries its subject's value. If it has a name, it is also like `always`.
        always,     // Every sequence of its subject's events has it.
        on_request, // A sequence has it only if it names it, so that new kinds break no scenario.
    };

    EventKind kind;
    SubjectKind subject;
    Use use;
    std::string_view name{};
    SeenOn seen_on = SeenOn::any_machine;
};

inline constexpr auto observable_events = [] {
    using enum EventKind;
    using enum SubjectKind;
    using enum ObservableEvent::Use;
    using enum SeenOn;
    return std::to_array<ObservableEvent>({
        {attribute_changed, attribute, value},
        {tag_changed, tag, value},
        {effect_changed, effect, value},
        {effect_applied, effect, on_request, "applied"},
        {effect_blocked, effect, on_request, "blocked"},
        {effect_inhibited, effect, on_request, "inhibited"},
        {effect_resumed, effect, on_request, "resumed"},
        {ability_activated, ability, always, "activated", server_or_controller},
        {ability_refused, ability, always, "refused", server_or_controller},
        {ability_rejected, ability, always, "rejected", owning_client},
        {ability_ended, ability, always, "ended", server_or_controller},
        {ability_cancelled, ability, always, "cancelled", server_or_controller},
        {ability_confirmed, ability, on_request, "confirmed", owning_client},
        {ability_committed, ability, on_request, "committed", server_or_controller},
        {ability_granted, ability, on_request, "granted", server_or_controller},
        {ability_revoked, ability, on_request, "revoked", server_or_controller},
        {cue_added, cue, always, "added"},
        {cue_executed, cue, always, "executed"},
        {cue_removed, cue, always, "removed"},
        {cue_on_active, cue, on_request, "on-active"},
        {cue_dropped, cue, on_request, "dropped", server},
        {montage_started, montage, always, "started"},
        {montage_completed, montage, always, "completed"},
        {montage_interrupted, montage, always, "interrupted"},
        {montage_snapped, montage, on_request, "snapped", other_clients},
        {montage_section, montage, value},
        {swing_hit, montage, on_request, "hit", server_or_controller},
        {position_changed, position, value},
        {position_corrected, correction, value, "", owning_client},
        {hud_changed, hud, value, "", controller},
        {shot_fired, weapon, value, "fired", controller},
        {hit_accepted, weapon, always, "hit", server},
        {hit_replaced, weapon, always, "replaced", server},
        {marker_shown, marker, always, "shown", controller},
        {marker_confirmed, marker, always, "confirmed", controller},
        {marker_dropped, marker, always, "dropped", controller},
        {projectiles_changed, projectile, value},
        {projectile_spawned, projectile, always, "spawned"},
        {projectile_gone, projectile, always, "gone"},
        {projectile_hit, projectile, always, "hit", server},
        {died, avatar, always, "died"},
        {respawned, avatar, always, "respawned"},
        {misconduct_refused, misconduct, always, "refused", server},
    });
}();

// Null if expectations do not see that kind.
inline constexpr auto observables_by_kind = [] {
    std::array<const ObservableEvent*, 256> by_kind{};
    for (const ObservableEvent& event : observable_events) {
        by_kind[index_of(event.kind)] = &event;
    }
    return by_kind;
}();

constexpr const ObservableEvent* observable(EventKind kind) {
    return observables_by_kind[index_of(kind)];
}

constexpr std::string_view name_of_observable(EventKind kind) {
    const ObservableEvent* event = observable(kind);
    return event != nullptr ? event->name : "";
}

// Both ends are included.
struct Span {
    Time from{};
    Time to = Time::max();

    friend bool operator==(Span, Span) = default;
};

struct CountRange {
    std::uint64_t min = 1;
    std::uint64_t max = UINT64_MAX;

    [[nodiscard]] bool holds(std::uint64_t count) const { return count >= min && count <= max; }
};

// A tag's value is 1 or 0.
struct ValueIs {
    float value = 0;
    Time at = Time::max();
};

struct ValueBounds {
    std::optional<float> min{};
    std::optional<float> max{};
    Span span{};
};

struct ValueSequence {
    std::vector<float> values;
    // For `notified` and `sections`: every change, but not the initial value.
    bool within_frames = false;
};

struct EventSequence {
    std::vector<EventKind> events;
};

struct EventCount {
    EventKind event{};
    CountRange count{};
    Span span{};
    std::optional<std::uint8_t> reason{}; // A Refusal or a HitFault.
    std::optional<TagId> tag{};           // At fault in a refusal.
    std::optional<ActorId> other{};       // The target of a hit, or the killer.
};

// Of the packets that one end of the viewer's link sent, whether or not they were lost.
struct ByteCount {
    CountRange bytes{};
    Span span{};
};

inline constexpr float default_tolerance = 0.001F;

struct Expectation {
    using Test =
        std::variant<ValueIs, ValueBounds, ValueSequence, EventSequence, EventCount, ByteCount>;

    Place place{};
    MachineId view{};
    ActorId actor{};
    SubjectKind subject_kind{};
    std::uint16_t subject = 0;
    std::string subject_name{};
    Test test{};
    Fold fold = Fold::latest;
    float tolerance = default_tolerance;

    // The latest that it looks at. Time::max() is the end of the run.
    [[nodiscard]] Time last_time() const {
        return std::visit(
            [](const auto& chosen) {
                if constexpr (requires { chosen.at; }) {
                    return chosen.at;
                } else if constexpr (requires { chosen.span; }) {
                    return chosen.span.to;
                } else {
                    return Time::max();
                }
            },
            test);
    }
};

// The bounds hold for every sample.
struct FigureExpectation {
    Place place{};
    FigureKind kind{};
    ActorId player{};
    std::optional<AbilityId> ability{};
    std::optional<double> min{};
    std::optional<double> max{};
};

struct FindingExpectation {
    Place place{};
    FindingKind kind{};
    std::optional<MachineId> view{};
    std::optional<ActorId> actor{};
    CountRange count{};
};

} // namespace laglab::sim
