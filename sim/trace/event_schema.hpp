// How the trace format spells each kind of event, and what its numbers stand for.
#pragma once

#include "sim/base/text/words.hpp"

#include <laglab/core/events.hpp>

#include <span>

namespace laglab::sim {

// What one of an event's numbers stands for.
enum class FieldType : std::uint8_t {
    number,
    by_reason,
    machine,
    actor,
    ability,
    ability_or_none,
    attribute,
    effect,
    tag,
    montage,
    weapon,
    projectile,
    widget,
    axis,
    misconduct,
    refusal,
    blocked,
    unpredicted,
    hit_fault,
    waiting,
    message,
    loss,
    close,
    cause,
};

struct EventSchema {
    EventKind kind;
    std::string_view name;
    FieldType subject = FieldType::number;
    FieldType related = FieldType::number;
    FieldType reason = FieldType::number;
};

std::span<const EventSchema> event_schemas();
const EventSchema& schema_of(EventKind kind);

// Settles Sense::by_reason, and gives any other back.
FieldType field_type_in(const Event& event, FieldType field_type);
// The words for the numbers from 0. There are none for a number, or for what a scenario names.
const Words& words_of(FieldType field_type);
bool has_actor(const Event& event);

} // namespace laglab::sim
