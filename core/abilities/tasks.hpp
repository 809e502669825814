#pragma once

#include "core/abilities/systems.hpp"

namespace laglab::core {

struct TaskState {
    // A task with nothing here is finished by its timer or by a callback.
    std::variant<std::monostate, Signal, TagId> listens_for{};
    Time started{};
    std::optional<Duration> auto_after{};
    Timer timer{};

    std::uint64_t finish_order = 0; // 0 while it is running.
    TaskResult result{};
    PredictionKey window{};
};

// The tasks of one activation, the same for every language that a body is written in.
class Tasks {
public:
    // A loop that keeps making tasks which never finish is a bug in the body.
    static constexpr std::size_t running_max = 4096;

    // `wake` is called when a task that the body is waiting for has finished.
    Tasks(const Systems& systems, Actor& actor, ActivationRef activation, bool has_server_run,
          std::function<void()> wake);

    // Each throws std::length_error beyond running_max.
    Task delay(Duration duration);
    Task montage(MontageId montage, const Origin& origin);
    Task event(TagId tag);
    Task net_sync(const Origin& origin);
    Task input_press();
    Task input_release(std::optional<Duration> auto_after, const Origin& origin);
    Task target_data(std::vector<Target> targets, const Origin& origin);

    // The position of the task that finished first. If none has, the body now waits for them.
    std::optional<std::size_t> first_finished(std::span<const Task> tasks);

    // On the owner. False if no task was listening.
    bool on_input(Signal signal, const Origin& origin);
    // On the server. What no task listens for is cached until one does.
    void on_signal(const OwnerSignal& signal);
    void on_event(const GameplayEvent& event);

    // Drops every task and whatever is cached. Tasks made later never finish.
    void stop();

private:
    Task start(decltype(TaskState::listens_for) listens_for);
    Task start_signal_task(Signal signal, std::optional<Duration> auto_after = std::nullopt);
    [[nodiscard]] bool has_listener(Signal signal) const;
    void raise(Signal signal, std::vector<Target> targets, const Origin& origin);
    void deliver(const OwnerSignal& signal);
    [[nodiscard]] TaskResult result_of(const TaskState& task, const OwnerSignal& signal) const;
    void finish(TaskState& task, TaskResult result, PredictionKey window = {});
    void wake_if_awaited();

    const Systems& systems_;
    Actor& actor_;
    ActivationRef activation_;
    bool has_server_run_;
    std::function<void()> wake_;
    std::vector<Task> running_;
    std::vector<Task> awaited_;
    std::map<Signal, OwnerSignal> cached_; // One of each kind: a newer one overwrites, as in GAS.
    std::uint64_t finished_count_ = 0;
    bool is_stopped_ = false;
};

} // namespace laglab::core
