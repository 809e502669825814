#include "sim/drivers/processes.hpp"

#include "core/base/overloaded.hpp"
#include "sim/drivers/notices.hpp"
#include "sim/drivers/run_error.hpp"
#include "sim/posix/process.hpp"
#include "sim/scenario/ending.hpp"
#include "sim/text/units.hpp"
#include "sim/text/words.hpp"

#include <spdlog/spdlog.h>

#include <deque>
#include <utility>

namespace laglab::sim {
namespace {

using Clock = std::chrono::steady_clock;

struct Frame {
    notice::FrameDone done;
    std::vector<Event> events;
};

// A child process, and what it has reported so far.
class Member {
public:
    Member(std::vector<std::string> command, const std::string& role)
        : child_(std::move(command)), name_(fmt::format("{} (process {})", role, child_.id())) {
        spdlog::info("started {}", name_);
    }

    std::optional<std::uint16_t> port;
    std::deque<Frame> frames;       // Those that the others have not reached yet.
    std::vector<Event> open_events; // Since its last frame.
    bool is_settled = true;
    bool has_ended = false;

    [[nodiscard]] posix::Stream stream() const { return child_.stream(); }

    void listen(Clock::duration silence_max) {
        const bool is_open = stream().read(received_);
        if (!received_.empty()) {
            last_heard_ = Clock::now();
        }
        notices_.feed(received_);
        try {
            while (const std::optional<Notice> notice = notices_.next()) {
                take(*notice);
            }
        } catch (const net::DecodeError& error) {
            throw RunError(fmt::format("{} sent an unreadable report: {}", name_, error.what()));
        }
        if (!is_open && !has_ended) {
            throw RunError(
                fmt::format("{} {} before the run was over", name_, child_.await_exit()));
        }
        if (Clock::now() - last_heard_ > silence_max) {
            throw RunError(
                fmt::format("{} has hung: it was silent for {}", name_,
                            format_time(std::chrono::duration_cast<Duration>(silence_max))));
        }
    }

    void order_end(Time time) const {
        net::Bytes order;
        append_notice(order, notice::End{time});
        std::ignore = stream().write(order); // If it has died, listening will say how.
    }

    void await_exit() { spdlog::info("{} {}", name_, child_.await_exit()); }

private:
    void take(const Notice& notice) {
        std::visit(Overloaded{
                       [&](const Event& event) { open_events.push_back(event); },
                       [&](const notice::Listening& listening) { port = listening.port; },
                       [](const notice::Alive&) {},
                       [&](const notice::FrameDone& done) {
                           frames.push_back({done, std::exchange(open_events, {})});
                       },
                       [&](const notice::End&) { has_ended = true; },
                       [&](const notice::Failed& failed) {
                           await_exit(); // So that its log is complete.
                           if (failed.is_input_error) {
                               throw InputError(failed.message);
                           }
                           throw RunError(fmt::format("{} failed: {}", name_, failed.message));
                       },
                   },
                   notice);
    }

    posix::Child child_;
    std::string name_;
    NoticeReader notices_;
    net::Bytes received_;
    Clock::time_point last_heard_ = Clock::now();
};

class Supervisor {
public:
    Supervisor(const Scenario& scenario, const ProcessOptions& options, EventSink& events)
        : scenario_(scenario), options_(options), events_(events) {}

    Time run() {
        std::vector<std::string> command{"server", "--port=0"};
        if (options_.state_dir) {
            command.insert(command.end(), {"--state-dir", *options_.state_dir});
        }
        const Member& server = start("the server", command);
        while (!server.port) {
            listen();
        }
        for (const Client& client : scenario_.clients) {
            start("the client " + quote(client.player),
                  {"client", fmt::format("--connect=127.0.0.1:{}", *server.port),
                   "--player=" + client.player});
        }
        std::optional<Time> end;
        while (!end) {
            listen();
            end = merge_frames();
        }
        finish(*end);
        return *end;
    }

private:
    const Member& start(const std::string& role, std::vector<std::string> command) {
        command.insert(command.begin(), options_.program);
        command.insert(command.end(), options_.arguments.begin(), options_.arguments.end());
        command.insert(command.end(), {options_.protocol == net::Protocol::udp ? "--transport=udp"
                                                                               : "--transport=tcp",
                                       "--supervised", "--", scenario_.file()});
        return members_.emplace_back(std::move(command), role);
    }

    void listen() {
        std::vector<posix::Stream> streams;
        for (const Member& member : members_) {
            if (!member.has_ended) {
                streams.push_back(member.stream());
            }
        }
        posix::Stream::wait_for_any(streams, std::chrono::milliseconds(50));
        if (posix::is_interrupted()) {
            throw RunError("interrupted");
        }
        for (Member& member : members_) {
            if (!member.has_ended) {
                member.listen(options_.silence_max);
            }
        }
    }

    // Passes on every instant that all have reached. Returns the end, if that is among them.
    std::optional<Time> merge_frames() {
        while (
            std::ranges::none_of(members_, [](const Member& one) { return one.frames.empty(); })) {
            Time next = Time::max();
            for (const Member& member : members_) {
                next = std::min(next, member.frames.front().done.time);
            }
            if (const auto end = end_of_run(scenario_.duration, last_instant_, next,
                                            std::ranges::all_of(members_, &Member::is_settled))) {
                return end;
            }
            for (Member& member : members_) {
                if (member.frames.front().done.time == next) {
                    pass_on(member.frames.front().events);
                    member.is_settled = member.frames.front().done.is_settled;
                    member.frames.pop_front();
                }
            }
            last_instant_ = next;
        }
        return std::nullopt;
    }

    // Frames that ran after the end held only keep-alives, and are dropped.
    void finish(Time end) {
        for (const Member& member : members_) {
            member.order_end(end);
        }
        while (!std::ranges::all_of(members_, &Member::has_ended)) {
            listen();
        }
        for (Member& member : members_) {
            pass_on(member.open_events);
            member.await_exit();
        }
    }

    void pass_on(const std::vector<Event>& events) const {
        for (const Event& event : events) {
            events_.on_event(event);
        }
    }

    const Scenario& scenario_;
    const ProcessOptions& options_;
    EventSink& events_;
    std::deque<Member> members_; // By machine.
    Time last_instant_{};
};

} // namespace

Time run_as_processes(const Scenario& scenario, const ProcessOptions& options, EventSink& events) {
    return Supervisor(scenario, options, events).run();
}

} // namespace laglab::sim
