#include "sim/run/cluster.hpp"

#include "core/base/overloaded.hpp"
#include "sim/base/os/interrupts.hpp"
#include "sim/base/os/timeout.hpp"
#include "sim/base/text/units.hpp"
#include "sim/base/text/words.hpp"
#include "sim/model/ending.hpp"
#include "sim/run/run_error.hpp"

#include <spdlog/spdlog.h>

#include <deque>
#include <system_error>
#include <utility>

namespace laglab::sim {
namespace {

constexpr std::chrono::milliseconds listening_interval{50};

} // namespace

// A child process, and what it has reported so far.
class Cluster::Child {
public:
    Child(os::EventLoop& loop, const ProcessOptions& options, std::vector<std::string> command,
          const std::string& role, MachineId machine)
        : open_frame{machine}, machine_(machine),
          process_(loop, options.program, std::move(command)),
          name_(fmt::format("{} (process {})", role, process_.id())),
          silence_max_(options.silence_max), timeout_(options.silence_max) {
        spdlog::info("started {}", name_);
        order(options.files);
    }

    std::optional<std::uint16_t> port;
    std::deque<Frame> frames; // Those that the others have not reached yet.
    Frame open_frame;         // What has come since the last.
    bool is_settled = true;
    bool has_ended = false;

    void listen(const FrameWatcher& watcher) {
        if (!unsent_.empty()) {
            process_.channel().write(std::exchange(unsent_, {}));
        }
        const bool is_open = process_.channel().read(received_);
        if (!received_.empty()) {
            timeout_.renew();
        }
        messages_.feed(received_);
        try {
            while (const std::optional<ProcessMessage> message = messages_.next()) {
                take(*message, watcher);
            }
        } catch (const net::DecodeError& error) {
            throw RunError(fmt::format("{} sent an unreadable report: {}", name_, error.what()));
        }
        if (!is_open && !has_ended) {
            throw RunError(
                fmt::format("{} {} before the run was over", name_, process_.await_exit()));
        }
        if (timeout_.has_run_out()) {
            throw RunError(fmt::format("{} does not respond: it was silent for {}", name_,
                                       format_time(silence_max_)));
        }
    }

    void order(const ProcessMessage& message) { append_message(unsent_, message); }

    void await_exit() { spdlog::info("{} {}", name_, process_.await_exit()); }

private:
    void take(const ProcessMessage& message, const FrameWatcher& watcher) {
        std::visit(
            Overloaded{
                [&](const Event& event) { open_frame.events.push_back(event); },
                [&](const process_message::LiveStep& step) { open_frame.steps.push_back(step); },
                [&](const RenderSnapshot& snapshot) { open_frame.snapshot = snapshot; },
                [&](const process_message::Listening& listening) { port = listening.port; },
                [](const process_message::Alive&) {},
                [](const FileCache&) {},
                [&](const process_message::FrameDone& done) {
                    open_frame.done = done;
                    frames.push_back(std::exchange(open_frame, {machine_}));
                    if (watcher) {
                        watcher(frames.back());
                    }
                },
                [&](const process_message::End&) { has_ended = true; },
                [&](const process_message::Failed& failed) {
                    await_exit(); // So that its log is complete.
                    if (failed.is_input_error) {
                        throw InputError(failed.message);
                    }
                    throw RunError(fmt::format("{} failed: {}", name_, failed.message));
                },
            },
            message);
    }

    MachineId machine_;
    os::Child process_;
    std::string name_;
    ProcessMessageReader messages_;
    net::Bytes received_;
    net::Bytes unsent_;
    Duration silence_max_;
    Timeout timeout_;
};

Cluster::Cluster(const Scenario& scenario, const ProcessOptions& options)
    : scenario_(scenario), options_(options) {
    std::vector<std::string> command{"server", "--port=0"};
    if (options_.state_dir) {
        command.insert(command.end(), {"--state-dir", *options_.state_dir});
    }
    start("the server", command);
}

Cluster::~Cluster() = default;

void Cluster::start(const std::string& role, std::vector<std::string> command) {
    command.insert(command.begin(), "laglab");
    command.insert(command.end(), options_.arguments.begin(), options_.arguments.end());
    command.insert(command.end(),
                   {options_.protocol == net::Protocol::udp ? "--transport=udp" : "--transport=tcp",
                    "--supervised", "--", scenario_.file()});
    try {
        children_.push_back(std::make_unique<Child>(loop_, options_, std::move(command), role,
                                                    static_cast<MachineId>(children_.size())));
    } catch (const std::system_error& error) {
        throw RunError(role + " could not be started: " + error.code().message());
    }
    loop_.wake(); // Its first message is waiting.
}

void Cluster::wait() {
    loop_.wait(listening_interval);
}

void Cluster::listen(const FrameWatcher& watcher) {
    for (const auto& child : children_) {
        if (!child->has_ended) {
            child->listen(watcher);
        }
    }
    const std::optional<std::uint16_t> port = children_.front()->port;
    while (port && children_.size() < scenario_.machine_count()) {
        const std::string& player = scenario_.clients[children_.size() - 1].player;
        start("the client " + quote(player),
              {"client", fmt::format("--connect=127.0.0.1:{}", *port), "--player=" + player});
    }
}

std::optional<Time> Cluster::merge(EventSink& events) {
    while (std::ranges::none_of(children_, [](const auto& one) { return one->frames.empty(); })) {
        Time next = Time::max();
        for (const auto& child : children_) {
            next = std::min(next, child->frames.front().done.time);
        }
        if (const auto end = end_of_run(scenario_.duration, merged_until_.value_or(Time{}), next,
                                        std::ranges::all_of(children_, &Child::is_settled))) {
            return end;
        }
        for (const auto& child : children_) {
            if (const Frame& frame = child->frames.front(); frame.done.time == next) {
                for (const Event& event : frame.events) {
                    events.on_event(event);
                }
                child->is_settled = frame.done.is_settled;
                child->frames.pop_front();
            }
        }
        merged_until_ = next;
    }
    return std::nullopt;
}

void Cluster::order(MachineId machine, const ProcessMessage& message) {
    children_.at(index_of(machine))->order(message);
    loop_.wake();
}

void Cluster::let_server_save() {
    if (!options_.state_dir) {
        return;
    }
    // Before its first frame it has nothing new, and reads no message. But a runner that was held
    // up may have yet to hear of that frame.
    Child& server = *children_.front();
    if (!merged_until_) {
        wait();
        server.listen({});
        if (server.frames.empty()) {
            return;
        }
    }
    order(MachineId::server, process_message::End{merged_until_.value_or(Time{})});
    while (!server.has_ended) {
        wait();
        server.listen({});
    }
}

bool Cluster::have_all_ended() const {
    return std::ranges::all_of(children_, &Child::has_ended);
}

// Frames that ran after the end held only keep-alives, and are dropped.
void Cluster::finish(EventSink& events) {
    for (const auto& child : children_) {
        for (const Event& event : child->open_frame.events) {
            events.on_event(event);
        }
        child->await_exit();
    }
}

std::vector<process_message::LiveStep> Cluster::unfinished_steps() const {
    std::vector<process_message::LiveStep> steps;
    for (const auto& child : children_) {
        std::ranges::copy(child->open_frame.steps, std::back_inserter(steps));
    }
    return steps;
}

Time run_as_processes(const Scenario& scenario, const ProcessOptions& options, EventSink& events) {
    Cluster cluster(scenario, options);
    const auto listen = [&] {
        cluster.wait();
        if (os::is_interrupted()) {
            try {
                cluster.let_server_save();
            } catch (const std::exception& error) {
                spdlog::warn("the saved buffs may be up to a second old: {}", error.what());
            }
            throw RunError("interrupted");
        }
        cluster.listen();
    };
    std::optional<Time> end;
    while (!end) {
        listen();
        end = cluster.merge(events);
    }
    for (std::size_t machine = 0; machine < scenario.machine_count(); ++machine) {
        cluster.order(static_cast<MachineId>(machine), process_message::End{*end});
    }
    while (!cluster.have_all_ended()) {
        listen();
    }
    cluster.finish(events);
    return *end;
}

} // namespace laglab::sim
