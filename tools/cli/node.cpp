#include "sim/checks/lead_up.hpp"
#include "sim/drivers/supervised.hpp"
#include "sim/report/narration.hpp"
#include "sim/scenario/ending.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/logging.hpp"
#include "tools/cli/output.hpp"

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
        if (event.kind == EventKind::disconnected || event.kind == EventKind::final_traffic) {
            has_lost_peer = true;
        }
    }
    void on_listening(const net::Address& /*address*/) override {}
    void on_idle() override {}

    void on_frame(Time time, bool is_settled) override {
        if (!is_settled || time <= scenario_.duration) {
            last_busy_ = std::min(time, scenario_.duration + sim::drain_max);
        }
        if (time == Time::max() || time > last_busy_ + linger_) {
            end_ = std::min(time, scenario_.duration + sim::drain_max);
        }
    }
    std::optional<Time> poll_end() override { return end_; }

    bool has_lost_peer = false;

private:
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
                           options.player, script_printer(scenario), options.state_dir},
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
    Console console(scenario);
    run_node(options, scenario, console);
    if (console.has_lost_peer) {
        report_error("laglab: the other side stopped answering before the run was over");
        return ExitStatus::unfinished;
    }
    return ExitStatus::passed;
}

} // namespace laglab::cli
