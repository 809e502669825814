#include "core/views/views.hpp"

#include "core/views/predicted_changes.hpp"

#include <utility>

namespace laglab::core {
namespace {

bool twin_is_present(const Actor& actor, const HeldEffect& entry) {
    return entry.has_twin && actor.sees_stacks() &&
           std::ranges::find(actor.state().effects, entry.handle, &HeldEffect::handle) !=
               actor.state().effects.end();
}

} // namespace

void Views::prepare(Authority authority, Actor& actor) {
    actor.view.attributes = values_.derive(actor, &actor.state(authority));
}

void Views::show_initial(const Actor& actor) const {
    for (std::size_t index = 0; index < actor.state().attributes.size(); ++index) {
        if (actor.state().attributes[index].is_present) {
            machine_.emit({.cause = Cause::initial}, EventKind::attribute_changed, actor.id,
                          static_cast<AttributeId>(index), actor.view.attributes[index]);
        }
    }
}

void Views::refresh(Actor& actor, const Origin& origin) {
    if (machine_.is_server()) {
        actor.has_unpublished_changes = true;
        actor.answers_a_key |= origin.key && origin.key.issuer != MachineId::server;
    } else {
        apply_predicted_changes(actor);
    }
    const std::size_t first_notification = notifications_.size();
    show_stacks(actor, origin);
    show_tags(actor, origin);
    show_attributes(actor, origin);
    show_cues(actor, origin.cause);
    post_notifications(actor, origin, first_notification);
}

void Views::refresh_attributes(Actor& actor, const Origin& origin) {
    const std::size_t first_notification = notifications_.size();
    show_attributes(actor, origin);
    post_notifications(actor, origin, first_notification);
}

void Views::post_notifications(const Actor& actor, const Origin& origin, std::size_t first) {
    listeners_.notify();
    const std::size_t notifications_end = notifications_.size();
    for (std::size_t index = first; index < notifications_end; ++index) {
        const Notification notification = notifications_[index];
        machine_.bus.post(actor.id, notification, origin);
    }
    notifications_.erase(notifications_.begin() + static_cast<std::ptrdiff_t>(first),
                         notifications_.end());
}

void Views::show_stacks(Actor& actor, const Origin& origin) {
    next_.stacks.assign(actor.view.stacks.size(), 0);
    for (const HeldEffect& slot : actor.state().effects) {
        if (slot.is_shown()) {
            next_.stacks[index_of(slot.state.effect)] += slot.state.stacks;
        }
    }
    for (const HeldEffect& entry : actor.overlay) {
        if (machine_.definitions.effects[entry.state.effect].duration && entry.is_shown() &&
            !twin_is_present(actor, entry)) {
            next_.stacks[index_of(entry.state.effect)] += entry.state.stacks;
        }
    }
    for (std::size_t index = 0; index < next_.stacks.size(); ++index) {
        if (next_.stacks[index] != actor.view.stacks[index]) {
            machine_.emit(origin, EventKind::effect_changed, actor.id, static_cast<EffectId>(index),
                          static_cast<float>(next_.stacks[index]));
        }
    }
    actor.view.stacks.swap(next_.stacks);
}

void Views::show_tags(Actor& actor, const Origin& origin) {
    for (const auto& [effect, is_inhibited] : tags_.count(actor, next_)) {
        machine_.emit(origin,
                      is_inhibited ? EventKind::effect_inhibited : EventKind::effect_resumed,
                      actor.id, effect->state.effect);
        if (!is_inhibited) {
            notifications_.emplace_back(notification::EffectResumed{effect->state.serial});
        }
    }
    for (std::size_t index = 0; index < next_.tags.size(); ++index) {
        LAGLAB_ASSERT(next_.tags[index] >= next_.granted_tags[index] &&
                      next_.granted_tags[index] >= 0);
        const bool is_present = next_.tags[index] > 0;
        if (is_present == (actor.view.tags[index] > 0)) {
            continue;
        }
        const auto tag = static_cast<TagId>(index);
        machine_.emit(origin, {.kind = EventKind::tag_changed,
                               .actor = actor.id,
                               .subject = index_of(tag),
                               .related = follows_from_child(actor, tag) ? 1U : 0U,
                               .value = is_present ? 1.0F : 0.0F});
        notifications_.emplace_back(notification::TagChanged{tag, is_present});
    }
    actor.view.tags.swap(next_.tags);
    actor.view.granted_tags.swap(next_.granted_tags);
}

bool Views::follows_from_child(const Actor& actor, TagId tag) const {
    // A tag is always defined before its children.
    for (std::size_t other = index_of(tag) + 1U; other < next_.tags.size(); ++other) {
        if (machine_.definitions.tags[static_cast<TagId>(other)].parent == tag &&
            next_.tags[other] + actor.view.tags[other] > 0) {
            return true;
        }
    }
    return false;
}

void Views::show_attributes(Actor& actor, const Origin& origin) {
    if (!actor.on_server([&](ReplicatedState& state) { values_.derive(actor, &state); })) {
        values_.derive(actor, nullptr);
    }
    const std::vector<float>& values = values_.values();
    for (std::size_t index = 0; index < values.size(); ++index) {
        const float after = values[index];
        const float before = std::exchange(actor.view.attributes[index], after);
        if (after != before) {
            const auto attribute = static_cast<AttributeId>(index);
            machine_.emit(origin, EventKind::attribute_changed, actor.id, attribute, after);
            listeners_.queue({actor.id, attribute, before, after});
            notifications_.emplace_back(notification::AttributeChanged{attribute, after});
        }
    }
}

void Views::show_cues(Actor& actor, Cause cause) {
    std::vector<PlayingCues>& before = actor.view.playing;
    std::vector<PlayingCues>& after = next_.playing;
    after.clear();
    for (const std::vector<HeldEffect>* effects :
         {&actor.state().effects, &std::as_const(actor).overlay}) {
        for (const HeldEffect& held : *effects) {
            if (!held.is_shown() || held.is_inhibited) {
                continue;
            }
            const EffectState& state = held.state;
            const EffectDefinition& definition = machine_.definitions.effects[state.effect];
            if (definition.duration && !definition.cues.empty()) {
                after.push_back({held.handle, state.effect, state.serial, state.start,
                                 Origin{cause, state.key, state.activation, held.line}});
            }
        }
    }
    // Of those that share a handle, the server's instance is the one to keep.
    std::ranges::sort(after, {}, [](const PlayingCues& cues) {
        return std::tuple(cues.handle, cues.serial == Serial::none, cues.serial,
                          cues.origin.key.number);
    });
    after.erase(std::ranges::unique(after, {}, &PlayingCues::handle).begin(), after.end());

    const auto is_among = [](const PlayingCues& cues, const std::vector<PlayingCues>& others) {
        return std::ranges::binary_search(others, cues.handle, {}, &PlayingCues::handle);
    };
    for (PlayingCues& cues : before) {
        if (!is_among(cues, after)) {
            cues.origin.cause = cause;
            cues_.remove(actor, cues);
        }
    }
    for (const PlayingCues& cues : after) {
        if (!is_among(cues, before)) {
            cues_.add(actor, cues);
        }
    }
    before.swap(after);
}

} // namespace laglab::core
