#include "core/abilities/edits.hpp"

#include "core/effects/grants.hpp"

namespace laglab::core {
namespace {

void write_or_leave(const Machine& machine, Actor& actor, const Origin& origin, auto write) {
    if (!actor.on_server(write)) {
        machine.leave_to_server(origin, Unpredicted::authority, actor.id, actor.id);
    }
}

} // namespace

void change_tag(const Systems& systems, Actor& actor, TagId tag, int count, TagScope scope,
                const Origin& origin) {
    const auto changed = [&](int held) {
        return checked_tag_count(systems.machine.definitions, actor, tag,
                                 std::max<std::int64_t>(std::int64_t{held} + count, 0));
    };
    if (scope == TagScope::local) {
        // A client has one count, into which it has taken the server's.
        const int sent = systems.machine.is_server() ? 0 : actor.state().tags[index_of(tag)].loose;
        int& held = actor.loose_tags.edit(index_of(tag));
        held = changed(held + sent) - sent;
        systems.machine.emit(origin, {.kind = EventKind::loose_tag_changed,
                                      .actor = actor.id,
                                      .subject = index_of(tag),
                                      .related = count > 0 ? 1U : 0U,
                                      .value = static_cast<float>(std::max(held, 0))});
    } else {
        write_or_leave(systems.machine, actor, origin, [&](ReplicatedState& state) {
            std::uint16_t& held = state.tags.edit(index_of(tag)).loose;
            held = changed(held);
        });
    }
    systems.views.refresh(actor, origin.with(Cause::local));
}

void clear_loose_tags(const Systems& systems, Actor& actor) {
    for (std::size_t index = 0; index < actor.loose_tags.size(); ++index) {
        if (const int count = actor.loose_tags[index]; count != 0) {
            change_tag(systems, actor, static_cast<TagId>(index), -count, TagScope::local, {});
        }
    }
}

void set_granted(const Systems& systems, Actor& actor, AbilityId ability, bool granted,
                 const Origin& origin, std::optional<float> level) {
    write_or_leave(systems.machine, actor, origin, [&](ReplicatedState& state) {
        Grant& grant = state.grants.edit(index_of(ability));
        const bool held_before = grant.holds();
        grant.is_permanent = granted;
        grant.level = level ? std::optional(finite(*level)) : std::nullopt;
        if (grant.holds() != held_before) {
            announce_grant(systems.machine, actor, ability, granted, true, origin);
        }
    });
}

void set_has_set(const Systems& systems, Actor& actor, AttributeSetId set, bool present,
                 const Origin& origin) {
    write_or_leave(systems.machine, actor, origin, [&](ReplicatedState& state) {
        state.reset_set(systems.machine.definitions, set, present);
        systems.views.refresh(actor, origin);
    });
}

void set_base(const Systems& systems, Actor& actor, AttributeId attribute, float value,
              const Origin& origin) {
    write_or_leave(systems.machine, actor, origin, [&](ReplicatedState& state) {
        if (AttributeState& held = state.attributes.edit(index_of(attribute)); held.is_present) {
            held.base = finite(value);
            systems.views.refresh(actor, origin);
        }
    });
}

void flush_dormancy(const Systems& systems, Actor& actor, const Origin& origin) {
    write_or_leave(systems.machine, actor, origin,
                   [&](ReplicatedState& /*state*/) { actor.flush_dormancy(); });
}

void set_property(const Machine& machine, Actor& actor, PropertyId property, float value,
                  const Origin& origin) {
    value = finite(value);
    if (std::exchange(actor.properties[index_of(property)], value) != value) {
        actor.on_server(
            [&](ReplicatedState& state) { state.properties.edit(index_of(property)) = {value}; });
        machine.emit(origin.with(Cause::local), EventKind::property_changed, actor.id, property,
                     value);
    }
}

} // namespace laglab::core
