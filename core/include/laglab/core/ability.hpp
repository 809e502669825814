// What the body of an ability can do. The same body runs on the owner and on the server.
// Write one as a C++20 coroutine with <laglab/core/coroutine.hpp>, or adapt another language by
// implementing AbilityBody.
#pragma once

#include <laglab/core/types.hpp>

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <variant>
#include <vector>

namespace laglab {

namespace core {
struct TaskState;
}

enum class MontageEnding : std::uint8_t { completed, interrupted };

// Each task's comment in `Ability` says which of these it gives. The default is nothing.
using TaskResult =
    std::variant<std::monostate, Duration, MontageEnding, std::vector<Target>, GameplayEvent>;

// Something to wait for. It starts when it is made, and stops with its ability.
using Task = std::shared_ptr<core::TaskState>;

struct Awaited {
    std::size_t position = 0; // Of the task that finished first, from 0.
    TaskResult result{};
};

// One activation, as its body sees it. Valid for as long as the body exists.
// Once the activation has ended, calls change nothing and its tasks never finish.
class Ability {
public:
    virtual ~Ability() = default;

    [[nodiscard]] virtual ActivationId id() const = 0;
    [[nodiscard]] virtual ActorId actor() const = 0;
    [[nodiscard]] virtual MachineId machine() const = 0;
    [[nodiscard]] virtual Time now() const = 0;
    [[nodiscard]] bool is_server() const { return machine() == MachineId::server; }
    // Whether this machine takes the actor's input: its client, or the server for an NPC.
    [[nodiscard]] virtual bool is_local() const = 0;
    [[nodiscard]] virtual bool has_ended() const = 0;
    // The current value as this machine sees it; 0 if the actor lacks the attribute.
    [[nodiscard]] virtual float attribute(AttributeId attribute, ActorId of) const = 0;
    [[nodiscard]] virtual bool has_tag(TagId tag, ActorId of) const = 0;

    // Checks cooldown and cost, then applies them. Outside a window a client only checks.
    virtual bool commit() = 0;
    // A client predicts these two inside a window, and otherwise leaves them to the server.
    virtual void apply(EffectId effect, ActorId to) = 0;
    virtual void cue(TagId cue) = 0;
    // Removes every instance. Never predicted.
    virtual void remove(EffectId effect, ActorId from) = 0;
    // On this machine only, and not undone by a rejection.
    virtual void add_loose_tag(TagId tag) = 0;
    virtual void remove_loose_tag(TagId tag) = 0;
    virtual void send_event(const GameplayEvent& event, ActorId to) = 0;
    // Tries another ability of the same actor, under a dependent key inside a window.
    virtual bool activate(AbilityId ability) = 0;
    // Cancels every activation of that ability on the same actor.
    virtual void cancel(AbilityId ability) = 0;
    virtual void cancel() = 0;
    virtual void end() = 0;

    // Finishes in a later frame, however short. Opens no window.
    virtual Task delay(Duration duration) = 0;
    // Gives the MontageEnding. Interrupts the actor's current montage. Opens no window.
    virtual Task montage(MontageId montage) = 0;
    // Gives the next GameplayEvent with this tag or one under it. Opens no window.
    virtual Task event(TagId tag) = 0;

    // These four finish on the owner first, which tells the server. Each opens a window on both.
    // Finishes at once on the owner.
    virtual Task net_sync() = 0;
    // Gives the Duration waited, as this machine measured it.
    virtual Task input_press() = 0;
    // Gives the Duration waited. Finishes at once if the input is not held. With `auto_after`, it
    // finishes after that long at the latest, and gives exactly that on both machines only then.
    virtual Task input_release(std::optional<Duration> auto_after) = 0;
    Task input_release() { return input_release(std::nullopt); }
    // Gives the owner's targets. The server ignores its own argument.
    // Throws std::length_error for more than targets_max.
    virtual Task target_data(std::vector<Target> targets) = 0;

    // For adapters. If one of the tasks has finished, opens its window and returns it. If not, the
    // body must suspend, and call this again when it is resumed.
    virtual std::optional<Awaited> try_await(std::span<const Task> tasks) = 0;
    // For adapters: the line that events of the next calls will carry.
    virtual void set_line(SourceLine line) = 0;
};

// A suspended body is stopped by destroying it. That never happens while `resume` is running.
class AbilityBody {
public:
    enum class Status : std::uint8_t { suspended, finished };

    virtual ~AbilityBody() = default;
    // An exception passes through the runtime to its caller, who may then only destroy it.
    virtual Status resume() = 0;
};

using BodyFactory = std::function<std::unique_ptr<AbilityBody>(Ability&)>;

// The code that goes with a set of definitions.
struct Behaviours {
    // An ability without an entry commits and ends.
    std::map<AbilityId, BodyFactory> abilities;
};

} // namespace laglab
