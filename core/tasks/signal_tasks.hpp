#pragma once

#include "core/tasks/systems.hpp"
#include "core/tasks/task_list.hpp"

namespace laglab::core {

// On the server: tells the owner that a shot came to nothing, if the signal holds one.
void discard_shot(const Machine& machine, const ActivationSignal& signal);

// Carries input or data from one run of an activation to the tasks of the other, with the key of a
// window. Unreal keeps these in its FAbilityReplicatedDataCache.
class SignalTasks {
public:
    // Calls that no task has taken yet. The oldest are dropped beyond this.
    static constexpr std::size_t calls_waiting_max = 64;

    struct Identity {
        ActivationRef ref;
        PredictionKey key;
        bool runs_on_both;
    };

    SignalTasks(const Systems& systems, Actor& actor, TaskList& tasks, const Identity& identity)
        : systems_(systems), actor_(actor), tasks_(tasks), identity_(identity) {}

    // A task that finishes at the next such signal, or at one that has come already.
    Task listen(const waits::ForSignal& wait, bool repeats = false, bool takes_cached = true);
    // Where the actor is controlled, finishes the listening tasks and tells the server's run.
    // With `only`, the other listeners hear nothing here, since there was no new input.
    void raise(ActivationSignal signal, const Origin& origin, const TaskState* only = nullptr);

    // Where the actor is controlled. False if no task was listening.
    bool on_input(Signal signal, const Origin& origin);
    // What no task listens for is cached until one does.
    void receive(const ActivationSignal& signal);
    // The activation has ended, so what is still cached will never be used.
    void discard_cached();

    // From an owner whose activation also runs on the server, sends the signal there. With an
    // origin it goes under a new key, which is returned.
    PredictionKey tell_server(ActivationSignal& signal, const Origin* keyed_by) const;

    // On the server, under atomic-reconcile: keys that have come, and whose windows the body has
    // yet to reach.
    [[nodiscard]] const std::vector<PredictionKey>& unopened_keys() const { return unopened_; }
    void note_opened(PredictionKey key) { std::erase(unopened_, key); }

    // Whether target data with an actor in it has come through.
    [[nodiscard]] bool has_hit() const { return has_hit_; }

private:
    [[nodiscard]] bool has_listener(const ActivationSignal& signal,
                                    bool counts_private = true) const;
    void deliver(ActivationSignal signal, const TaskState* only = nullptr);
    [[nodiscard]] std::optional<WeaponId> weapon_of(const ActivationSignal& signal) const;
    void judge_shot(WeaponId weapon, ActivationSignal& signal) const;
    [[nodiscard]] TaskResult result_of(const TaskState& task, const ActivationSignal& signal) const;

    const Systems& systems_;
    Actor& actor_;
    TaskList& tasks_;
    const Identity& identity_;
    std::vector<ActivationSignal> cached_;
    std::vector<PredictionKey> unopened_;
    bool has_hit_ = false;
};

} // namespace laglab::core
