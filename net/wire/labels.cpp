#include "core/base/overloaded.hpp"
#include "net/wire/codec.hpp"

namespace laglab::net {
namespace {

Label about(MessageKind kind, const ActivationRef& ref, PredictionKey key = {}) {
    return {kind, ref.actor, ref.ability, key, ref.id};
}

} // namespace

Label label_of(const Message& message) {
    using enum MessageKind;
    return std::visit(
        Overloaded{
            [](const TryActivate& sent) { return about(activation, sent.activation, sent.key); },
            [](const RequestActivation& sent) {
                return Label{activation, sent.actor, sent.ability};
            },
            [](const ActivationAccepted& sent) {
                const bool is_order = sent.activation.id.starter == MachineId::server;
                return about(is_order ? activation : verdict, sent.activation, sent.key);
            },
            [](const ActivationRejected& sent) {
                return about(verdict, sent.activation, sent.key);
            },
            [](const ActivationSignal& sent) {
                return about(sent.signal == Signal::targets || sent.signal == Signal::no_targets
                                 ? target_data
                                 : input,
                             sent.activation, sent.key);
            },
            [](const EndActivation& sent) { return about(end, sent.activation); },
            [](const BatchedActivation& sent) {
                Label label = about(activation, sent.start.activation, sent.start.key);
                label.batched[index_of(target_data)] = sent.targets.has_value();
                label.batched[index_of(end)] = sent.ended;
                return label;
            },
            [](const Moves& sent) { return Label{move, sent.actor}; },
            [](const ShotVerdict& sent) { return Label{hit_verdict, sent.actor}; },
            [](const Presence& /*sent*/) { return Label{login}; },
            [](const RemoteCall& sent) { return Label{rpc, sent.actor}; },
            [](const PartArrival& sent) { return Label{spawn, sent.actor}; },
            [](const ServerTime& /*sent*/) { return Label{MessageKind::clock}; },
            [](const CueMulticast& sent) {
                return Label{cue, sent.actor, {}, sent.key, sent.activation};
            },
        },
        message);
}

Label label_of(const Field& field) {
    using enum MessageKind;
    Label label = std::visit(
        Overloaded{
            [](const AttributeState& /*state*/) { return Label{attribute}; },
            [](const EffectState& state) {
                return Label{.kind = effect, .key = state.key, .activation = state.activation};
            },
            [](const TagState& /*state*/) { return Label{tag}; },
            [](const MontageState& state) {
                return Label{.kind = montage, .activation = state.activation};
            },
            [](const GrantState& /*state*/) { return Label{grant}; },
            [](const PoseState& /*state*/) { return Label{pose}; },
            [](const AvatarState& /*state*/) { return Label{avatar}; },
            [](const ProjectileState& state) {
                return Label{.kind = projectile, .activation = state.activation};
            },
            [](const PropertyState& /*state*/) { return Label{property}; },
            [](const CueState& state) {
                return Label{.kind = cue, .key = state.key, .activation = state.activation};
            },
            [](const CaughtUpKey& state) { return Label{.kind = catch_up, .key = state.key}; },
            [](const KeyWatermark& state) { return Label{.kind = catch_up, .key = state.key}; },
            [](const TimerProgress& /*state*/) { return Label{catch_up}; },
        },
        field.value);
    label.actor = field.actor;
    return label;
}

} // namespace laglab::net
