#include "sim/checks/lead_up.hpp"
#include "sim/drivers/supervised.hpp"
#include "sim/posix/process.hpp"
#include "sim/report/narration.hpp"
#include "sim/report/text.hpp"
#include "sim/scenario/ending.hpp"
#include "sim/text/units.hpp"
#include "sim/text/words.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/logging.hpp"
#include "tools/cli/output.hpp"

#include <laglab/net/node.hpp>

#include <spdlog/spdlog.h>

namespace laglab::cli {
namespace {

// Watches a node that was started by hand: prints its timeline, and ends it once it has been quiet
// for long enough that its peers must be done too.
class Console final : public sim::NodeObserver {
public:
    explicit Console(const sim::Scenario& scenario) : scenario_(scenario) {
        for (const sim::Client& client : scenario.clients) {
            linger_ = std::max(linger_, 3 * (client.link.up.delay + client.link.down.delay));
        }
    }

    void on_event(const Event& event) override {
        if (sim::is_noteworthy(event)) {
            print(sim::timeline_row(scenario_, event) + '\n');
        }
        if (event.kind == EventKind::fell_behind) {
            ++lateness.late_packets;
            lateness.lateness_max = std::max(lateness.lateness_max, Duration{event.related});
        }
        // A server plays on without its clients.
        if (event.machine == MachineId::server) {
            return;
        }
        if (event.kind == EventKind::final_traffic) {
            trouble = "the server stopped answering before the run was over";
        } else if (event.kind == EventKind::disconnected && is_the_end(event)) {
            trouble = fmt::format("lost the connection with the server at {}: {}",
                                  sim::format_time(event.time),
                                  net::explain(static_cast<net::CloseReason>(event.reason)));
            end_ = event.time;
        }
    }
    void on_listening(const net::Address& /*address*/) override {}
    void on_idle() override { sim::posix::exit_if_interrupted(); }
    bool wants_to_leave() override { return sim::posix::is_interrupted(); }

    void on_frame(Time time, bool is_settled) override {
        if (!is_settled || time <= scenario_.duration) {
            last_busy_ = std::min(time, scenario_.duration + sim::drain_max);
        }
        if (time == Time::max() || time > last_busy_ + linger_) {
            end_ = std::min(time, scenario_.duration + sim::drain_max);
        }
    }
    std::optional<Time> poll_end() override { return end_; }

    std::optional<std::string> trouble;
    sim::Traffic lateness;

private:
    [[nodiscard]] bool is_the_end(const Event& closing) const {
        const auto reason = static_cast<net::CloseReason>(closing.reason);
        if (reason == net::CloseReason::timed_out) {
            const auto next = scenario_.network_plan.next_verb(closing.machine, closing.time);
            return next != sim::MachineStep::Verb::join &&
                   next != sim::MachineStep::Verb::reconnect;
        }
        return closing.cause == Cause::replicated || reason > net::CloseReason::replaced;
    }

    const sim::Scenario& scenario_;
    Duration linger_ = std::chrono::seconds(1);
    Time last_busy_{};
    std::optional<Time> end_;
};

sim::Scenario load_match(const Options& options) {
    sim::Scenario scenario = sim::load_scenario(options.paths.front(), options.overrides);
    scenario.require_players();
    return scenario;
}

void run_node(const Options& options, const sim::Scenario& scenario, sim::NodeObserver& observer) {
    sim::run_in_real_time(scenario,
                          {options.command == Command::server, options.protocol(), options.address,
                           options.player, script_printer(scenario), options.state_dir,
                           options.players_awaited},
                          observer);
}

} // namespace

ExitStatus be_node(const Options& options) {
    if (options.is_supervised) {
        return sim::run_supervised([&](sim::NodeObserver& runner) {
            run_node(options, load_match(options), runner);
        })
                   ? ExitStatus::passed
                   : ExitStatus::unfinished;
    }
    const sim::Scenario scenario = load_match(options);
    std::ranges::for_each(scenario.warnings, print_error);
    if (options.players_awaited > scenario.clients.size()) {
        throw sim::InputError(fmt::format("laglab server: --wait-for: {} has only {} with a client",
                                          scenario.file(),
                                          sim::counted(scenario.clients.size(), "player")));
    }
    Console console(scenario);
    sim::posix::defer_interrupts();
    run_node(options, scenario, console);
    if (console.lateness.late_packets > 0) {
        spdlog::warn("the network is slower than the scenario's link, or {}",
                     sim::describe_lateness(console.lateness));
    }
    if (console.trouble) {
        report_error("laglab: " + *console.trouble);
        return ExitStatus::unfinished;
    }
    return ExitStatus::passed;
}

} // namespace laglab::cli
