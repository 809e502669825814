// A message is its type, then its members in the order below. A field's type, actor and index are
// in its StateKey, so only its value is here. `archive.hpp` says how each member is written.
#include "net/wire/codec.hpp"

#include "net/wire/archive.hpp"
#include "net/wire/core_types.hpp"
#include "net/wire/validation.hpp"

namespace laglab {

static void serialize(auto& archive, ActivationRef& ref) {
    archive(ref.actor, ref.ability, ref.id);
}

static void serialize(auto& archive, Position& position) {
    archive(position.x, position.y, position.z);
}

static void serialize(auto& archive, Target& target) {
    // One byte says which members follow. Writing leaves each as it was.
    auto flags = static_cast<std::uint8_t>((target.actor ? 1U : 0U) | (target.position ? 2U : 0U) |
                                           (target.is_weak_spot ? 4U : 0U) |
                                           (target.seen_at != Time{0} ? 8U : 0U));
    archive(flags);
    if ((flags & 1U) != 0) {
        archive(target.actor ? *target.actor : target.actor.emplace());
    }
    if ((flags & 2U) != 0) {
        archive(target.position ? *target.position : target.position.emplace());
    }
    if ((flags & 4U) != 0 && !target.is_weak_spot) {
        target.is_weak_spot = true;
    }
    if ((flags & 8U) != 0) {
        archive(target.seen_at);
    }
}

static void serialize(auto& archive, Shot& shot) {
    archive(shot.batch, shot.cartridge, shot.origin);
}

static void serialize(auto& archive, GameplayEvent& event) {
    archive(event.tag, event.instigator, event.magnitude, event.target);
}

static void serialize(auto& archive, Launch& launch) {
    archive(launch.trigger, launch.section);
}

static void serialize(auto& archive, TryActivate& message) {
    archive(message.activation, message.key, message.launch);
    trailing(archive, message.parent);
}

static void serialize(auto& archive, RequestActivation& message) {
    archive(message.actor, message.ability, message.parent);
}

static void serialize(auto& archive, ActivationAccepted& message) {
    archive(message.activation, message.key, message.launch);
}

static void serialize(auto& archive, ActivationRejected& message) {
    archive(message.activation, message.key);
}

static void serialize(auto& archive, ActivationSignal& message) {
    archive(message.activation, message.key, message.signal);
    if (message.signal == Signal::targets) {
        archive(message.targets, message.shot);
    } else if (message.signal > Signal::targets) {
        archive(message.subject, message.value);
    }
}

static void serialize(auto& archive, RunProgress& progress) {
    archive(progress.waits_passed, progress.waits_at_last_call, progress.montage_position);
}

static void serialize(auto& archive, EndActivation& message) {
    archive(message.activation, message.cancelled);
    trailing(archive, message.progress);
}

static void serialize(auto& archive, BatchedActivation& message) {
    archive(message.start.activation, message.start.key, message.start.launch, message.ended,
            message.targets, message.shot);
    trailing(archive, message.start.parent);
}

static void serialize(auto& archive, Presence& message) {
    archive(message.online);
}

static void serialize(auto& archive, CueMulticast& message) {
    archive(message.actor, message.cue, message.serial, message.key, message.activation,
            message.kind);
}

static void serialize(auto& archive, ShotVerdict& message) {
    archive(message.actor, message.batch, message.was_used, message.replaced);
}

static void serialize(auto& archive, Stride& stride) {
    archive(stride.from, stride.until, stride.x, stride.y, stride.dash);
}

static void serialize(auto& archive, Moves& message) {
    archive(message.actor, message.aim, message.strides);
}

static void serialize(auto& archive, RemoteCall& message) {
    archive(message.actor, message.rpc, message.value);
}

static void serialize(auto& archive, PartArrival& message) {
    archive(message.actor, message.part);
}

static void serialize(auto& archive, ServerTime& message) {
    archive(message.time);
}

static void serialize(auto& archive, AttributeState& state) {
    archive(state.is_present, state.base, state.current);
}

static void serialize(auto& archive, EffectState& state) {
    archive(state.serial);
    if (state.serial != Serial::none) {
        archive(state.effect, state.source, state.stacks, state.key, state.activation, state.start,
                state.magnitudes);
        auto flags = static_cast<std::uint8_t>(
            (state.is_inhibited ? 1U : 0U) | (state.expiry != Time{0} ? 2U : 0U) |
            (state.added_tags.empty() ? 0U : 4U) | (state.unmet != 0 ? 8U : 0U));
        archive(flags);
        if ((flags & 1U) != 0 && !state.is_inhibited) {
            state.is_inhibited = true;
        }
        if ((flags & 2U) != 0) {
            archive(state.expiry);
        }
        if ((flags & 4U) != 0) {
            archive(state.added_tags);
        }
        if ((flags & 8U) != 0) {
            archive(state.unmet);
        }
        trailing(archive, state.ticks);
    }
}

static void serialize(auto& archive, CueState& state) {
    archive(state.serial);
    if (state.serial != Serial::none) {
        archive(state.cue, state.key, state.activation);
    }
}

static void serialize(auto& archive, TagState& state) {
    archive(state.granted, state.loose, state.owned_on_server, state.owned_on_both);
}

static void serialize(auto& archive, MontageState& state) {
    archive(state.serial, state.montage, state.status, state.previous, state.section,
            state.sections_entered, state.rate, state.position, state.activation);
}

static void serialize(auto& archive, GrantState& state) {
    archive(state.is_granted, state.level, state.revocations);
}

static void serialize(auto& archive, PoseState& state) {
    archive(state.position, state.placements, state.moved_until);
    if (state.moved_until < Time{0}) {
        archive(state.time, state.aim);
    }
}

static void serialize(auto& archive, AvatarState& state) {
    archive(state.life, state.is_dead, state.is_away, state.killer);
    trailing(archive, state.is_culled);
}

static void serialize(auto& archive, ProjectileState& state) {
    archive(state.serial);
    if (state.serial != Serial::none) {
        archive(state.projectile, state.activation, state.start, state.origin, state.velocity);
    }
}

static void serialize(auto& archive, PropertyState& state) {
    archive(state.value);
}

static void serialize(auto& archive, CaughtUpKey& state) {
    archive(state.key);
}

static void serialize(auto& archive, KeyWatermark& state) {
    archive(state.key, state.unopened);
}

static void serialize(auto& archive, TimerProgress::Run& run) {
    archive(run.activation, run.windows);
}

static void serialize(auto& archive, TimerProgress& state) {
    archive(state.judged, state.running);
}

} // namespace laglab

namespace laglab::net {

struct Codec::Archives {
    OutputArchive out;
    InputArchive in;
};

Codec::Codec(const Definitions& definitions)
    : definitions_(definitions), archives_(std::make_unique<Archives>()) {}

Codec::~Codec() = default;

ByteView Codec::encode(const Message& message) {
    OutputArchive& archive = archives_->out;
    archive.writer.cut_to(0);
    archive(message);
    return archive.writer.written();
}

ByteView Codec::encode(const Field& field) {
    OutputArchive& archive = archives_->out;
    archive.writer.cut_to(0);
    std::visit([&](const auto& value) { archive(value); }, field.value);
    return archive.writer.written();
}

Message Codec::decode_message(ByteView bytes) {
    InputArchive& archive = archives_->in;
    archive.reader = ByteReader(bytes);
    Message message;
    archive(message);
    archive.expect_end();
    validate(message, definitions_);
    if (auto* call = std::get_if<RemoteCall>(&message)) {
        call->is_reliable = definitions_.rpcs[call->rpc].is_reliable;
    }
    return message;
}

void Codec::decode_field(StateKey key, ByteView bytes, Field& field) {
    InputArchive& archive = archives_->in;
    archive.reader = ByteReader(bytes);
    field.actor = ActorId{key.object};
    field.index = key.index;
    load_alternative(archive, field.value, key.type);
    archive.expect_end();
    validate(field, definitions_);
}

} // namespace laglab::net
