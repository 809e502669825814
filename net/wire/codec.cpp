// A message is its type, then its members in the order below. A field's type, actor and index are
// in its StateKey, so only its value is here. `archive.hpp` says how each member is written.
#include "net/wire/codec.hpp"

#include "net/wire/archive.hpp"
#include "net/wire/core_types.hpp"
#include "net/wire/validation.hpp"

namespace laglab {

template <class Archive>
static void serialize(Archive& archive, ActivationRef& ref) {
    archive(ref.actor, ref.ability, ref.id);
}

template <class Archive>
static void serialize(Archive& archive, Position& position) {
    archive(position.x, position.y, position.z);
}

template <class Archive>
static void serialize(Archive& archive, Target& target) {
    archive(target.actor, target.position);
}

template <class Archive>
static void serialize(Archive& archive, GameplayEvent& event) {
    archive(event.tag, event.instigator, event.magnitude);
}

template <class Archive>
static void serialize(Archive& archive, Launch& launch) {
    archive(launch.trigger, launch.section);
}

template <class Archive>
static void serialize(Archive& archive, TryActivate& message) {
    archive(message.activation, message.key, message.launch);
}

template <class Archive>
static void serialize(Archive& archive, RequestActivation& message) {
    archive(message.actor, message.ability, message.parent);
}

template <class Archive>
static void serialize(Archive& archive, ActivationAccepted& message) {
    archive(message.activation, message.key, message.launch);
}

template <class Archive>
static void serialize(Archive& archive, ActivationRejected& message) {
    archive(message.activation, message.key);
}

template <class Archive>
static void serialize(Archive& archive, ActivationSignal& message) {
    archive(message.activation, message.key, message.signal);
    if (message.signal == Signal::targets) {
        archive(message.targets);
    } else if (message.signal > Signal::targets) {
        archive(message.subject, message.value);
    }
}

template <class Archive>
static void serialize(Archive& archive, EndActivation& message) {
    archive(message.activation, message.cancelled);
}

template <class Archive>
static void serialize(Archive& archive, BatchedActivation& message) {
    archive(message.start, message.ended, message.targets);
}

template <class Archive>
static void serialize(Archive& archive, Presence& message) {
    archive(message.online);
}

template <class Archive>
static void serialize(Archive& archive, CueMulticast& message) {
    archive(message.actor, message.cue, message.serial, message.key, message.activation,
            message.kind);
}

template <class Archive>
static void serialize(Archive& archive, AttributeState& state) {
    archive(state.is_present, state.base, state.current);
}

template <class Archive>
static void serialize(Archive& archive, EffectState& state) {
    archive(state.serial);
    if (state.serial != Serial::none) {
        archive(state.effect, state.source, state.stacks, state.key, state.activation, state.start,
                state.magnitudes, state.is_inhibited);
    }
}

template <class Archive>
static void serialize(Archive& archive, TagState& state) {
    archive(state.granted, state.loose, state.owned_on_server, state.owned_on_both);
}

template <class Archive>
static void serialize(Archive& archive, MontageState& state) {
    archive(state.serial, state.montage, state.status, state.previous, state.section,
            state.sections_entered, state.rate, state.position, state.activation);
}

template <class Archive>
static void serialize(Archive& archive, GrantState& state) {
    archive(state.is_granted);
}

template <class Archive>
static void serialize(Archive& archive, CaughtUpKey& state) {
    archive(state.key);
}

} // namespace laglab

namespace laglab::net {

void encode(const Message& message, Bytes& out) {
    out.clear();
    OutputArchive archive(out);
    archive(message);
}

StateKey encode(const Field& field, Bytes& out) {
    out.clear();
    OutputArchive archive(out);
    std::visit([&](const auto& value) { archive(value); }, field.value);
    return {static_cast<std::uint16_t>(field.value.index()), index_of(field.actor), field.index};
}

Message decode_message(ByteView bytes, const Definitions& definitions) {
    InputArchive archive(bytes);
    Message message;
    archive(message);
    archive.expect_end();
    validate(message, definitions);
    return message;
}

Field decode_field(StateKey key, ByteView bytes, const Definitions& definitions) {
    InputArchive archive(bytes);
    Field field{ActorId{key.object}, key.index};
    load_alternative(archive, field.value, key.type);
    archive.expect_end();
    validate(field, definitions);
    return field;
}

} // namespace laglab::net
