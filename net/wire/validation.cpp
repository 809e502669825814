#include "net/wire/validation.hpp"

#include "core/prediction/acknowledgement.hpp"
#include "net/wire/bytes.hpp"

#include <laglab/core/ability.hpp>

#include <algorithm>
#include <cmath>

namespace laglab::net {
namespace {

void require(bool condition, const char* complaint) {
    if (!condition) {
        throw DecodeError(complaint);
    }
}

template <class Id, class Definition>
void require_in(const Table<Id, Definition>& table, Id id) {
    require(index_of(id) < table.size(), "an id is not in the definitions");
}

class Validator {
public:
    explicit Validator(const Definitions& definitions) : definitions_(definitions) {}

    void operator()(const TryActivate& message) const {
        all(message.activation, message.key, message.launch);
    }
    void operator()(const RequestActivation& message) const { all(message.actor, message.ability); }
    void operator()(const ActivationAccepted& message) const {
        all(message.activation, message.key, message.launch);
    }
    void operator()(const ActivationRejected& message) const {
        all(message.activation, message.key);
    }
    void operator()(const ActivationSignal& message) const {
        all(message.activation, message.key, message.targets, message.value);
        require(message.signal <= signal_last, "the signal is unknown");
    }
    void operator()(const EndActivation& message) const { all(message.activation); }
    void operator()(const BatchedActivation& message) const {
        (*this)(message.start);
        if (message.targets) {
            all(*message.targets);
        }
    }
    void operator()(const Presence& /*message*/) const {}
    void operator()(const CueMulticast& message) const {
        all(message.actor, message.cue, message.key);
        require(message.kind <= CueMulticast::Kind::added, "the kind of cue is unknown");
    }

    void operator()(const ShotVerdict& message) const { all(message.actor); }
    // The runtime judges the numbers of moves and targets, and keeps the connection.
    void operator()(const Moves& message) const { all(message.actor); }

    void operator()(const RemoteCall& message) const {
        require_in(definitions_.rpcs, message.rpc);
        all(message.actor, message.value);
    }
    void operator()(const PartArrival& message) const {
        all(message.actor);
        require(index_of(message.part) < player_part_count, "the part of a player is unknown");
    }
    void operator()(const ServerTime& message) const { all(message.time); }

    void operator()(std::uint16_t index, const AttributeState& state) const {
        all(AttributeId{index}, state.base, state.current);
    }
    void operator()(std::uint16_t slot, const EffectState& state) const {
        require(slot < effect_slots_max, "an effect's slot is out of range");
        if (state.serial == Serial::none) {
            return;
        }
        all(state.effect, state.source, state.key, state.start,
            state.expiry == forever ? Time{} : state.expiry);
        require(state.magnitudes.empty() ||
                    state.magnitudes.size() == definitions_.effects[state.effect].modifiers.size(),
                "an effect has the wrong number of magnitudes");
        for (const float magnitude : state.magnitudes) {
            check(magnitude);
        }
        require(state.added_tags.size() <= added_tags_max, "an effect has too many added tags");
        for (const TagId tag : state.added_tags) {
            check(tag);
        }
    }
    void operator()(std::uint16_t slot, const CueState& state) const {
        require(slot < cue_slots_max, "a cue's slot is out of range");
        if (state.serial != Serial::none) {
            all(state.cue, state.key);
        }
    }
    void operator()(std::uint16_t index, const TagState& /*state*/) const { all(TagId{index}); }
    void operator()(std::uint16_t slot, const MontageState& state) const {
        all(MontageId{slot}, state.montage, state.position.value_or(Duration{}));
        require(state.status != MontageState::Status::playing ||
                    slot == definitions_.slot_of(state.montage),
                "the montage is in the wrong slot");
        require(
            std::max(state.status, state.previous) <= MontageState::Status::playing &&
                state.rate >= play_rate_min && state.rate <= play_rate_max &&
                index_of(state.section) <
                    std::max<std::size_t>(definitions_.montages[state.montage].sections.size(), 1),
            "the montage's state is impossible");
    }
    void operator()(std::uint16_t index, const GrantState& state) const {
        all(AbilityId{index}, state.level.value_or(0));
    }
    void operator()(std::uint16_t /*index*/, const PoseState& state) const {
        all(state.position, state.moved_until, state.time, state.aim);
    }
    void operator()(std::uint16_t /*index*/, const AvatarState& state) const { all(state.killer); }
    void operator()(std::uint16_t /*slot*/, const ProjectileState& state) const {
        if (state.serial != Serial::none) {
            require_in(definitions_.projectiles, state.projectile);
            all(state.start, state.origin, state.velocity);
        }
    }
    void operator()(std::uint16_t index, const PropertyState& state) const {
        require_in(definitions_.properties, PropertyId{index});
        all(state.value);
    }
    void operator()(std::uint16_t slot, const CaughtUpKey& state) const {
        all(state.key);
        require(slot == state.key.number % key_ring_size, "a key is in the wrong slot");
    }
    void operator()(std::uint16_t /*index*/, const KeyWatermark& state) const { all(state.key); }
    void operator()(std::uint16_t /*index*/, const TimerProgress& /*state*/) const {}

    template <class... Values>
    void all(const Values&... values) const {
        (check(values), ...);
    }

private:
    void check(ActorId id) const { require_in(definitions_.actors, id); }
    void check(AbilityId id) const { require_in(definitions_.abilities, id); }
    void check(AttributeId id) const { require_in(definitions_.attributes, id); }
    void check(EffectId id) const { require_in(definitions_.effects, id); }
    void check(MontageId id) const { require_in(definitions_.montages, id); }
    void check(TagId id) const { require_in(definitions_.tags, id); }
    void check(const ActivationRef& ref) const { all(ref.actor, ref.ability); }
    static void check(float value) { require(std::isfinite(value), "a number is not finite"); }
    static void check(Position point) {
        for (const float value : {point.x, point.y, point.z}) {
            require(std::abs(value) <= 2 * coordinate_max, "a position is out of range");
        }
    }
    static void check(Time time) {
        require(time > -forever / 4 && time < forever / 4, "a time is out of range");
    }
    void check(PredictionKey key) const {
        require(!key.is_of_timer() ||
                    core::Acknowledgement::chosen_by(definitions_.rules.fixes).has_timer_keys(),
                "a key is out of range");
    }
    void check(const Launch& launch) const {
        if (launch.trigger) {
            all(launch.trigger->tag, launch.trigger->instigator, launch.trigger->magnitude,
                launch.trigger->target.value_or(launch.trigger->instigator));
        }
    }
    void check(const std::vector<Target>& targets) const {
        require(targets.size() <= targets_max, "there are too many targets");
        for (const Target& target : targets) {
            if (target.actor) {
                check(*target.actor);
            }
        }
    }

    const Definitions& definitions_;
};

} // namespace

void validate(const Message& message, const Definitions& definitions) {
    std::visit(Validator(definitions), message);
}

void validate(const Field& field, const Definitions& definitions) {
    const Validator validator(definitions);
    validator.all(field.actor);
    std::visit([&](const auto& value) { validator(field.index, value); }, field.value);
}

} // namespace laglab::net
