// What runtimes say to each other: messages, and the fields of replicated state.
// The position of each type in its variant is its number on the wire.
#pragma once

#include <laglab/core/types.hpp>

#include <span>
#include <variant>
#include <vector>

namespace laglab {

struct ActivationRef {
    ActorId actor{};
    AbilityId ability{};
    ActivationId id{};
};

// What an activation is started with, on both machines.
struct Launch {
    std::optional<GameplayEvent> trigger{};
    std::optional<SectionId> section{}; // Of the ability's montage, when a combo leads into it.
};

// ServerTryActivateAbility. Owner to server: the owner has started a predicted ability.
struct TryActivate {
    ActivationRef activation{};
    PredictionKey key{};
    Launch launch{};
    std::optional<ActivationId> parent{}; // Under chain-rejection: the one that it came from.
};

// Either way: asks the machine where an ability must start to start it.
struct RequestActivation {
    ActorId actor{};
    AbilityId ability{};
    ActivationId parent{}; // The activation whose body asked, if any.
};

// ClientActivateAbilitySucceed. Server to owner. For an activation that the server started, it is
// the cue to run the body.
struct ActivationAccepted {
    ActivationRef activation{};
    PredictionKey key{};
    Launch launch{};
};

// ClientActivateAbilityFailed. Server to owner. As in GAS, it gives no reason.
struct ActivationRejected {
    ActivationRef activation{};
    PredictionKey key{};
};

enum class Signal : std::uint8_t {
    press,
    release,
    automatic_release,
    confirm,
    decline,
    sync,
    targets,
    call,        // subject: the call's name, a tag. value: its argument.
    combo,       // subject: the position of the link that was taken.
    jump,        // subject: the section.
    rate,        // value: the montage's play rate.
    no_targets,  // The player has declined to pick any.
    server_call, // As `call`, but from the server.
};

// A new signal goes last. It carries `subject` and `value`, and its task gives that value.
inline constexpr Signal signal_last = Signal::server_call;

// What goes with the target data of a weapon.
struct Shot {
    std::uint16_t batch = 0; // Names the shooter's hit markers.
    std::uint32_t cartridge = 0;
    Position origin{};
};

// From one run of an activation to the other: input or data, and the key of its window, if any.
// The server sends only `sync` and `server_call`.
struct ActivationSignal {
    ActivationRef activation{};
    PredictionKey key{};
    Signal signal{};
    std::vector<Target> targets{};
    std::uint16_t subject = 0;
    float value = 0;
    std::optional<Shot> shot{};
};

// How far one run of an activation has got.
struct RunProgress {
    std::uint32_t waits_passed = 0;
    std::uint32_t waits_at_last_call = 0;
    Duration montage_position{-1}; // If its montage is playing.
};

// Either way. From the server and without an id, it takes back the starts of that ability which
// still wait for its grant.
struct EndActivation {
    ActivationRef activation{};
    bool cancelled = false;
    std::optional<RunProgress> progress{}; // The owner's, under graceful-end.
};

// FServerAbilityRPCBatch. Owner to server: an activation, its first target data and its end, all
// under one key.
struct BatchedActivation {
    TryActivate start{};
    std::optional<std::vector<Target>> targets{};
    bool ended = false;
    std::optional<Shot> shot{};
};

// Client to server: its player logs in or out. The connection stays open.
struct Presence {
    bool online = false;
};

// Server to owner: what became of a shot.
struct ShotVerdict {
    ActorId actor{};
    std::uint16_t batch = 0;
    bool was_used = false;                 // If not, no hit counts.
    std::vector<std::uint16_t> replaced{}; // Positions of the hits that count as misses.
};

// A stretch of the owner's time with one input.
struct Stride {
    Time from{};
    Time until{};
    float x = 0; // The direction, of length 1 at most.
    float y = 0;
    ActivationId dash{}; // Whose `move_to` it was under, if any.
};

inline constexpr std::size_t strides_max = 8;

// Owner to server: its latest moves that the server has yet to answer, oldest first.
struct Moves {
    ActorId actor{};
    Position aim{};
    std::vector<Stride> strides{};
};

// Server to every client.
struct CueMulticast {
    enum class Kind : std::uint8_t {
        executed,
        on_active, // Of an effect's cue, for the clients that do not receive the effect.
        added,     // The same of a cue that has no effect, for all.
    };

    ActorId actor{};
    TagId cue{};
    Serial serial{};
    PredictionKey key{};
    ActivationId activation{};
    Kind kind = Kind::executed;
};

// Either way.
struct RemoteCall {
    ActorId actor{};
    RpcId rpc{};
    float value = 0;
    bool is_reliable = true;
};

// Server to owner, after a login.
struct PartArrival {
    ActorId actor{};
    PlayerPart part{};
};

// AGameStateBase's replicated world time. Server to every client.
struct ServerTime {
    Time time{};
};

using Message = std::variant<TryActivate, RequestActivation, ActivationAccepted, ActivationRejected,
                             ActivationSignal, EndActivation, BatchedActivation, Presence,
                             CueMulticast, ShotVerdict, Moves, RemoteCall, PartArrival, ServerTime>;

// Reliable messages must arrive once. Those about abilities must keep their order among themselves,
// calls within their channel, and logins among all. The others may be lost, but not repeated.
inline bool is_reliable(const Message& message) {
    if (const auto* call = std::get_if<RemoteCall>(&message)) {
        return call->is_reliable;
    }
    return !std::holds_alternative<CueMulticast>(message) &&
           !std::holds_alternative<Moves>(message) && !std::holds_alternative<ServerTime>(message);
}

// FGameplayAttributeData. Indexed by AttributeId.
struct AttributeState {
    float base = 0;
    float current = 0;
    bool is_present = true; // Whether the actor has its set.

    friend bool operator==(AttributeState, AttributeState) = default;
};

inline constexpr std::size_t effect_slots_max = 16384; // Of one actor.

// FActiveGameplayEffect, as it replicates.
// Indexed by slot. An instance keeps its slot for life, and a serial of none is an empty slot.
// A client that does not receive the actor's effects gets what it needs for cues and the summary.
struct EffectState {
    Serial serial{};
    EffectId effect{};
    ActorId source{};
    std::uint16_t stacks = 0;
    PredictionKey key{};
    ActivationId activation{};
    Time start{};
    std::vector<float> magnitudes{}; // One for each modifier, or none if all are constant.
    bool is_inhibited = false;       // Only for a client that cannot work it out.
    std::uint32_t ticks = 0;         // Only for a client that predicts them. Skipped ones count.
    Time expiry{};                   // Only if the rules send the server's time.
    std::vector<TagId> added_tags{}; // These two are as in its spec.
    std::uint64_t unmet = 0;

    friend bool operator==(const EffectState&, const EffectState&) = default;
};

inline constexpr std::size_t cue_slots_max = 1024; // Of one actor.

// FActiveGameplayCue: a lasting cue that has no effect.
// Indexed by slot. A serial of none is an empty slot.
struct CueState {
    Serial serial{};
    TagId cue{};
    PredictionKey key{};
    ActivationId activation{};

    friend bool operator==(const CueState&, const CueState&) = default;
};

// Indexed by TagId. A loose or owned count that has changed replaces the client's own.
struct TagState {
    std::uint16_t granted = 0; // By effects. It counts only where those are not received.
    std::uint16_t loose = 0;
    // By running abilities, if the rules replicate those tags.
    std::uint16_t owned_on_server = 0;
    std::uint16_t owned_on_both = 0; // For the owner, only if the engine echoes them.

    friend bool operator==(TagState, TagState) = default;
};

// FGameplayAbilityRepAnimMontage. Indexed by slot. For every client but the owner.
struct MontageState {
    enum class Status : std::uint8_t { completed, interrupted, playing };

    Serial serial{};
    MontageId montage{};
    Status status = Status::completed;
    Status previous = Status::completed; // How the montage before it ended.
    SectionId section{};
    std::uint16_t sections_entered = 0; // So that a section which repeats is seen to.
    float rate = 1;
    std::optional<Duration> position{}; // Unless the montage replicates by section.
    ActivationId activation{};

    friend bool operator==(const MontageState&, const MontageState&) = default;
};

// Indexed by AbilityId. For the owner alone.
struct GrantState {
    bool is_granted = false;
    std::optional<float> level{};
    std::uint8_t revocations = 0; // It wraps. One update may hold a revocation and a new grant.

    friend bool operator==(GrantState, GrantState) = default;
};

// Index 0.
struct PoseState {
    Position position{};
    std::uint16_t placements = 0; // Counts the jumps that are no movement, such as a respawn.
    Time moved_until{-1};         // For the owner alone: how far its moves have been run.
    Time time{};                  // These two are for the others.
    Position aim{1, 0, 0};

    friend bool operator==(const PoseState&, const PoseState&) = default;
};

// Index 0.
struct AvatarState {
    std::uint32_t life = 0; // Counts respawns.
    bool is_dead = false;
    bool is_away = false;   // Its player is logged out.
    ActorId killer{};       // At its latest death.
    bool is_culled = false; // It is not relevant to this client.

    friend bool operator==(AvatarState, AvatarState) = default;
};

// Indexed by slot, on the instigator. A serial of none is an empty slot.
struct ProjectileState {
    Serial serial{};
    ProjectileId projectile{};
    ActivationId activation{};
    Time start{};
    Position origin{};
    Position velocity{};

    friend bool operator==(const ProjectileState&, const ProjectileState&) = default;
};

// Indexed by PropertyId.
struct PropertyState {
    float value = 0;

    friend bool operator==(PropertyState, PropertyState) = default;
};

// FReplicatedPredictionKeyItem. Indexed by ring slot. For the owner alone.
struct CaughtUpKey {
    PredictionKey key{};

    friend bool operator==(CaughtUpKey, CaughtUpKey) = default;
};

// Index 0. For the owner alone, under atomic-reconcile, in place of the ring: the state that comes
// with it holds the results of all keys up to this one, but for those that are listed.
struct KeyWatermark {
    PredictionKey key{};
    std::vector<PredictionKey> unopened{}; // The server has yet to run their windows.

    friend bool operator==(const KeyWatermark&, const KeyWatermark&) = default;
};

// Index 0. For the owner alone, under timer-windows: how far the server's runs of the owner's
// activations have got. One that it has judged and does not list is over.
struct TimerProgress {
    struct Run {
        std::uint32_t activation = 0;
        std::uint32_t windows = 0;

        friend bool operator==(Run, Run) = default;
    };

    std::uint32_t judged = 0; // The number of the latest activation.
    std::vector<Run> running{};

    friend bool operator==(const TimerProgress&, const TimerProgress&) = default;
};

// One piece of an actor's replicated state. For each actor, type and index, the newest value wins.
// Fields are sent in the order of their types, so the caught-up keys stay last.
struct Field {
    ActorId actor{};
    std::uint16_t index = 0;
    std::variant<AttributeState, EffectState, TagState, MontageState, GrantState, PoseState,
                 AvatarState, ProjectileState, PropertyState, CueState, CaughtUpKey, KeyWatermark,
                 TimerProgress>
        value{};

    friend bool operator==(const Field&, const Field&) = default;
};

// Where a runtime puts what it has to say. It must not call back into the runtime.
class Outbox {
public:
    virtual ~Outbox() = default;
    virtual void send(MachineId to, const Message& message) = 0;
    // Called only on a change, so a lost field must be sent again unless a newer value follows.
    virtual void send_state(std::span<const MachineId> to, const Field& field) = 0;
    // The client has passed a limit. Its excess is refused whether or not this closes anything.
    virtual void drop(MachineId /*client*/) {}
};

} // namespace laglab
