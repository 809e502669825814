// What runtimes say to each other: messages, and the fields of replicated state.
// The position of each type in its variant is its number on the wire.
#pragma once

#include <laglab/core/types.hpp>

#include <variant>
#include <vector>

namespace laglab {

struct ActivationRef {
    ActorId actor{};
    AbilityId ability{};
    ActivationId id{};
};

// Owner to server: the owner has started a predicted ability.
struct TryActivate {
    ActivationRef activation{};
    PredictionKey key{};
};

// Either way: asks the machine where an ability must start to start it.
struct RequestActivation {
    ActorId actor{};
    AbilityId ability{};
    ActivationId parent{}; // The activation whose body asked, if any.
};

// Server to owner. For an activation that the server started, it is the cue to run the body.
struct ActivationAccepted {
    ActivationRef activation{};
    PredictionKey key{};
};

// Server to owner. As in GAS, it gives no reason.
struct ActivationRejected {
    ActivationRef activation{};
    PredictionKey key{};
};

enum class Signal : std::uint8_t { press, release, automatic_release, sync, targets };

// Owner to server: the input or data that a task was waiting for, and the key of its window.
struct OwnerSignal {
    ActivationRef activation{};
    PredictionKey key{};
    Signal signal{};
    std::vector<Target> targets{};
};

// Either way.
struct EndActivation {
    ActivationRef activation{};
    bool cancelled = false;
};

// Server to every client. The only message that is not reliable.
struct ExecuteCue {
    ActorId actor{};
    TagId cue{};
    Serial serial{};
    PredictionKey key{};
    ActivationId activation{};
};

using Message = std::variant<TryActivate, RequestActivation, ActivationAccepted, ActivationRejected,
                             OwnerSignal, EndActivation, ExecuteCue>;

// Reliable messages must arrive once and in order. The others may be lost, but not repeated.
inline bool is_reliable(const Message& message) {
    return !std::holds_alternative<ExecuteCue>(message);
}

// Indexed by AttributeId.
struct AttributeState {
    float base = 0;
    float current = 0;

    friend bool operator==(AttributeState, AttributeState) = default;
};

// Indexed by slot. An instance keeps its slot for life, and a serial of none is an empty slot.
// A client that does not receive the actor's effects gets only those with cues, and no stacks.
struct EffectState {
    Serial serial{};
    EffectId effect{};
    ActorId source{};
    std::uint16_t stacks = 0;
    PredictionKey key{};
    ActivationId activation{};

    friend bool operator==(const EffectState&, const EffectState&) = default;
};

// Indexed by TagId: how many effects grant the tag. For clients that do not receive effects.
struct TagState {
    std::uint16_t count = 0;

    friend bool operator==(TagState, TagState) = default;
};

// Index 0. For every client but the owner.
struct MontageState {
    enum class Status : std::uint8_t { completed, interrupted, playing };

    Serial serial{};
    MontageId montage{};
    Status status = Status::completed;
    Time start{};
    ActivationId activation{};

    friend bool operator==(const MontageState&, const MontageState&) = default;
};

// Indexed by ring slot. For the owner alone.
struct CaughtUpKey {
    PredictionKey key{};

    friend bool operator==(CaughtUpKey, CaughtUpKey) = default;
};

// One piece of an actor's replicated state. For each actor, type and index, the newest value wins.
// Fields are sent in the order of their types, so the caught-up keys stay last.
struct Field {
    ActorId actor{};
    std::uint16_t index = 0;
    std::variant<AttributeState, EffectState, TagState, MontageState, CaughtUpKey> value{};
};

// Where a runtime puts what it has to say. It must not call back into the runtime.
class Outbox {
public:
    virtual ~Outbox() = default;
    virtual void send(MachineId to, const Message& message) = 0;
    // Called only on a change, so a lost field must be sent again unless a newer value follows.
    virtual void send_state(MachineId to, const Field& field) = 0;
};

} // namespace laglab
