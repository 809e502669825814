#include "sim/base/os/interrupts.hpp"
#include "sim/base/text/units.hpp"
#include "sim/load/links/link_spec.hpp"
#include "sim/report/proxy_figures.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/output.hpp"

#include <spdlog/spdlog.h>

namespace laglab::cli {
namespace {

using namespace std::chrono_literals;

// How soon Ctrl-C and a change of the link are noticed.
constexpr Duration poll_interval = 50ms;

void log_changes(std::string_view direction, const std::vector<net::LinkPhase>& phases, Time from,
                 Time to) {
    for (const net::LinkPhase& phase : phases) {
        if (phase.from >= from && phase.from < to) {
            spdlog::info("at {}, {} is now {}", sim::format_time(phase.from), direction,
                         sim::describe(phase.settings));
        }
    }
}

} // namespace

ExitStatus run_proxy(const Options& options) {
    const auto [link, changes, warnings] =
        sim::load_proxy_link(options.overrides.net, options.protocol(), options.link_changes);
    std::ranges::for_each(warnings, print_error);
    net::SeededFates fates(
        read_option("--seed", options.overrides.seed, std::uint64_t{1}, [](const auto& node) {
            return sim::yaml::read_whole_number(node, 0, UINT64_MAX);
        }));
    const Duration length =
        read_option("--for", options.length, forever, sim::yaml::read_positive_duration);
    const Duration interval =
        read_option("--every", options.interval, Duration{1s}, sim::yaml::read_positive_duration);

    net::Proxy proxy({options.proxy_address, options.address, link, changes}, fates);
    sim::os::defer_interrupts(); // Only now, since looking up a host name may block.
    const auto start = std::chrono::steady_clock::now();
    spdlog::info("listening on {}:{} over {}, for {}:{}", proxy.local_address().host,
                 proxy.local_address().port, link.protocol == net::Protocol::udp ? "UDP" : "TCP",
                 options.address.host, options.address.port);
    spdlog::info("up is {}; down is {}", sim::describe(link.up), sim::describe(link.down));

    net::ProxyFigures total;
    Time now{};
    Time reported{};
    for (bool is_over = false; !is_over;) {
        const Time next = std::min({now + poll_interval, reported + interval, length});
        proxy.run_until(start + next);
        log_changes("up", changes.up, now, next);
        log_changes("down", changes.down, now, next);
        now = next;
        is_over = now == length || sim::os::is_interrupted();
        if (now == reported + interval || is_over) {
            const net::ProxyFigures figures = proxy.take_figures();
            total.up.add(figures.up);
            total.down.add(figures.down);
            if (!options.json) {
                print(sim::proxy_rows(sim::format_time(now), figures, now - reported));
            }
            reported = now;
        }
    }
    print(options.json ? sim::proxy_json(total, now) : sim::proxy_summary(total, now));
    return ExitStatus::passed;
}

} // namespace laglab::cli
