#include "sim/trace/compare.hpp"

#include "sim/base/text/words.hpp"
#include "sim/checks/event_dispatcher.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace laglab::sim {
namespace {

constexpr std::size_t context_lines = 4;

std::string side(const std::string& title, const std::optional<std::string>& text) {
    return fmt::format("  {}\n    {}\n", printable(title),
                       text ? describe_entry(*text) : "no more events");
}

std::string side_of(const std::string& path, std::span<const Trace::Entry> events,
                    std::size_t position) {
    return position < events.size()
               ? side(fmt::format("{}:{}", path, events[position].line), events[position].text)
               : side(path, std::nullopt);
}

std::string lead_in(std::span<const Trace::Entry> events, std::size_t position) {
    std::string text = fmt::format("They agree for {}{}\n", counted(position, "event"),
                                   position > 0 ? ", of which these are the last:" : ".");
    for (std::size_t index = position - std::min(position, context_lines); index < position;
         ++index) {
        text += "    " + describe_entry(events[index].text) + '\n';
    }
    return text + "Then they differ:\n";
}

} // namespace

std::optional<std::string> first_difference(const Trace& first, const Trace& second,
                                            bool ignores_traffic) {
    const auto events_of = [&](const Trace& trace) {
        std::vector<Trace::Entry> events = trace.events;
        std::erase_if(events, [&](const Trace::Entry& entry) {
            const auto is = [&](std::string_view kind) {
                return entry.text.find(fmt::format(R"("event":"{})", kind)) != std::string::npos;
            };
            return ignores_traffic && (is("packet-") || is("fell-behind") || is("link-changed") ||
                                       is("fault-matched"));
        });
        return events;
    };
    const std::vector<Trace::Entry> left = events_of(first);
    const std::vector<Trace::Entry> right = events_of(second);
    const auto position = static_cast<std::size_t>(
        std::ranges::mismatch(left, right, {}, &Trace::Entry::text, &Trace::Entry::text).in1 -
        left.begin());
    if (position == left.size() && position == right.size()) {
        return std::nullopt;
    }
    return lead_in(left, position) + side_of(first.path, left, position) +
           side_of(second.path, right, position);
}

std::optional<std::string> first_difference_in_replay(const Trace& trace,
                                                      const Scenario& scenario) {
    std::size_t agreed = 0;
    std::optional<std::string> first_other;
    CallbackSink comparison([&](const Event& event) {
        if (first_other) {
            return;
        }
        std::string text = entry_text(scenario, event);
        if (agreed < trace.events.size() && text == trace.events[agreed].text) {
            ++agreed;
        } else {
            first_other = std::move(text);
        }
    });
    TabledFates fates(scenario.seed, trace.fates);
    Runner(scenario).run(
        scenario.seed, {.driver = replay_options(trace), .watcher = &comparison, .fates = &fates});
    // A trace that broke off says nothing of what came after.
    if (agreed == trace.events.size() && (!first_other || !trace.digest)) {
        return std::nullopt;
    }
    return lead_in(trace.events, agreed) + side_of(trace.path, trace.events, agreed) +
           side("this laglab", first_other);
}

VirtualOptions replay_options(const Trace& trace) {
    return {.protocol = trace.transport == "tcp" ? net::Protocol::tcp : net::Protocol::udp,
            .deliveries = &trace.deliveries};
}

} // namespace laglab::sim
