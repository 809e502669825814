#pragma once

#include "sim/base/os/process.hpp"
#include "sim/run/process_messages.hpp"
#include "sim/run/processes.hpp"

#include <functional>

namespace laglab::sim {

// One `laglab server` and a `laglab client` for each player, on loopback, and what they report.
// They end with this object, or with the thread that made it, which must also be the one to listen.
class Cluster {
public:
    struct Frame {
        MachineId machine{};
        process_message::FrameDone done{};
        std::vector<process_message::LiveStep> steps{}; // Those that were added just before it.
        std::vector<Event> events{};
        RenderSnapshot snapshot{};
    };
    using FrameWatcher = std::function<void(const Frame&)>;

    // Keeps both references.
    Cluster(const Scenario& scenario, const ProcessOptions& options);
    ~Cluster();

    // Returns when there is something to listen to, or after a moment.
    void wait();
    // The watcher sees each frame at once, without waiting for the other machines.
    // Throws InputError for a script that fails, and RunError if a child dies or hangs.
    void listen(const FrameWatcher& watcher = {});
    // Passes on every instant that all have reached, in the same order as in virtual time.
    // Returns the end, if that is among them.
    std::optional<Time> merge(EventSink& events);
    // Nothing until every machine has run a frame.
    [[nodiscard]] std::optional<Time> merged_until() const { return merged_until_; }

    // The next `listen` sends it. Another thread may call this while the first is in `wait`.
    void order(MachineId machine, const ProcessMessage& message);
    // For a run that is interrupted: shuts down a server that keeps buffs, so that it saves what
    // is left of them. Throws as `listen` does.
    void let_server_save();
    [[nodiscard]] bool have_all_ended() const;
    // Once they have: passes on their final states.
    void finish(EventSink& events);
    // After a failure: the steps of the frames that did not get to their end.
    [[nodiscard]] std::vector<process_message::LiveStep> unfinished_steps() const;

private:
    class Child;

    void start(const std::string& role, std::vector<std::string> command);

    const Scenario& scenario_;
    const ProcessOptions& options_;
    os::EventLoop loop_;
    std::vector<std::unique_ptr<Child>> children_; // By machine.
    std::optional<Time> merged_until_;
};

} // namespace laglab::sim
