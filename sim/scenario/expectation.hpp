// What a scenario expects to see.
#pragma once

#include "sim/scenario/finding_kind.hpp"
#include "sim/text/input_error.hpp"

#include <laglab/core/events.hpp>

#include <variant>
#include <vector>

namespace laglab::sim {

// In the order of `subject_names`. The first three have a value, and the others have events.
enum class SubjectKind : std::uint8_t { attribute, tag, effect, ability, cue, montage };

inline constexpr std::array<std::string_view, 6> subject_names{"attribute", "tag", "effect",
                                                               "ability",   "cue", "montage"};

// The events that expectations can see, and their names in a scenario.
struct ObservableEvent {
    EventKind kind;
    SubjectKind subject;
    std::string_view name;
};

inline constexpr std::array<ObservableEvent, 14> observable_events{{
    {EventKind::attribute_changed, SubjectKind::attribute, "changed"},
    {EventKind::tag_changed, SubjectKind::tag, "changed"},
    {EventKind::effect_changed, SubjectKind::effect, "changed"},
    {EventKind::ability_activated, SubjectKind::ability, "activated"},
    {EventKind::ability_refused, SubjectKind::ability, "refused"},
    {EventKind::ability_rejected, SubjectKind::ability, "rejected"},
    {EventKind::ability_ended, SubjectKind::ability, "ended"},
    {EventKind::ability_cancelled, SubjectKind::ability, "cancelled"},
    {EventKind::cue_added, SubjectKind::cue, "added"},
    {EventKind::cue_executed, SubjectKind::cue, "executed"},
    {EventKind::cue_removed, SubjectKind::cue, "removed"},
    {EventKind::montage_started, SubjectKind::montage, "started"},
    {EventKind::montage_completed, SubjectKind::montage, "completed"},
    {EventKind::montage_interrupted, SubjectKind::montage, "interrupted"},
}};

// Null if expectations do not see that kind.
constexpr const ObservableEvent* observable(EventKind kind) {
    for (const ObservableEvent& event : observable_events) {
        if (event.kind == kind) {
            return &event;
        }
    }
    return nullptr;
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
    bool within_frames = false; // `notified`: every change, but not the initial value.
};

struct EventSequence {
    std::vector<EventKind> events;
};

struct EventCount {
    EventKind event{};
    CountRange count{};
    Span span{};
};

inline constexpr float default_tolerance = 0.001F;

struct Expectation {
    using Test = std::variant<ValueIs, ValueBounds, ValueSequence, EventSequence, EventCount>;

    Place place{};
    MachineId view{};
    ActorId actor{};
    SubjectKind subject_kind{};
    std::uint16_t subject = 0;
    std::string subject_name{};
    Test test{};
    float tolerance = default_tolerance;
};

struct FindingExpectation {
    Place place{};
    FindingKind kind{};
    std::optional<MachineId> view{};
    std::optional<ActorId> actor{};
    CountRange count{};
};

} // namespace laglab::sim
