// How the trace format spells each kind of event, and what its numbers stand for.
#pragma once

#include "sim/text/words.hpp"

#include <laglab/core/events.hpp>

#include <span>

namespace laglab::sim {

// What one of an event's numbers stands for.
enum class Sense : std::uint8_t {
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
    Sense subject = Sense::number;
    Sense related = Sense::number;
    Sense reason = Sense::number;
};

std::span<const EventSchema> event_schemas();
const EventSchema& schema_of(EventKind kind);

// Settles Sense::by_reason, and gives any other back.
Sense sense_in(const Event& event, Sense sense);
// The words for the numbers from 0. There are none for a number, or for what a scenario names.
const Words& words_of(Sense sense);
bool has_actor(const Event& event);

} // namespace laglab::sim
