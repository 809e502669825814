// One machine in real time, on a real socket.
//
// The sender drops what the link model loses, and sends the rest at once with the time at which it
// is to arrive. The receiver holds each until then. So a process may be late by a whole link delay
// before any result changes.
#pragma once

#include "sim/model/scenario.hpp"
#include "sim/run/render_snapshot.hpp"
#include "sim/script/vm.hpp"

#include <laglab/net/socket.hpp>

namespace laglab::sim {

class LiveScript;

struct NodeOptions {
    bool is_server = false;
    net::Protocol protocol = net::Protocol::udp;
    net::Address address{}; // Where the server listens.
    std::string player{};   // For a client. Empty takes any that is free.
    ScriptPrinter printer{};
    std::optional<std::string> state_dir{};       // For a server: where buffs outlast it.
    std::optional<std::size_t> players_awaited{}; // For a server. The default is all.
    LiveScript* live_script = nullptr; // Of this scenario. Without one, no step can be added.
    bool has_runner = false;           // It holds the lock on `state_dir`.
};

// Whoever watches the process, and decides when it ends.
class NodeObserver : public EventSink {
public:
    virtual void on_listening(const net::Address& /*address*/) {}
    // Called several times a second while there is no frame to run.
    virtual void on_idle() {}
    // Called once the handshake is done. Until then, the process may block.
    virtual void on_start() {}
    // Called after each frame's events, and with Time::max() after the last possible frame.
    virtual void on_frame(Time time, bool is_settled) = 0;
    // The time of the end, once it has come.
    virtual std::optional<Time> poll_end() = 0;
    // Whether to disconnect from every peer now, and end early.
    virtual bool wants_to_leave() { return false; }

    // The rest are called only if there is a live script. First, just before each frame.
    virtual std::vector<std::string> poll_steps(MachineId /*machine*/, Time /*now*/) { return {}; }
    virtual void on_step(const std::string& /*text*/, Time /*at*/) {}
    virtual void on_step_refused(const InputError& /*error*/) {}
    // Before on_frame.
    virtual void on_snapshot(const RenderSnapshot& /*snapshot*/) {}
};

// Does the handshake, runs frames until the observer ends the run, and reports the final state.
// Throws InputError if a script fails or the server denies the client, and RunError or SocketError
// if the network does not work.
void run_in_real_time(const Scenario& scenario, const NodeOptions& options, NodeObserver& observer);

// The body of a process that a runner started. It calls `run` with the runner's files and an
// observer that streams to the runner, and passes on any error for the runner to report. False if
// there was one.
bool run_supervised(const std::function<void(FileCache, NodeObserver&)>& run);

} // namespace laglab::sim
