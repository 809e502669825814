#include "sim/base/text/units.hpp"
#include "sim/base/text/words.hpp"
#include "sim/checks/lead_up.hpp"
#include "sim/model/event_fields.hpp"
#include "sim/report/narration.hpp"
#include "sim/report/packets.hpp"
#include "sim/report/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

namespace laglab::sim {
namespace {

constexpr std::size_t rung_width = 24;

std::string rung(const PacketSummary& packet) {
    const bool is_up = packet.to == MachineId::server;
    std::string arrow(packet.is_lost ? rung_width / 2 : rung_width, packet.has_resend ? '=' : '-');
    arrow.back() = packet.is_lost ? 'x' : '>';
    arrow.resize(rung_width, ' ');
    if (!is_up) {
        std::ranges::reverse(arrow);
        std::ranges::replace(arrow, '>', '<');
    }
    const std::string sent = format_time(packet.sent);
    const std::string arrival = packet.received ? format_time(*packet.received) : "";
    const std::string got = packet.is_lost ? "lost" : arrival;
    return printable(fmt::format("{:>9} |{}| {:<9} {}{}", is_up ? sent : got, arrow,
                                 is_up ? got : sent, packet.contents,
                                 packet.has_resend ? ", sent again" : ""));
}

// The key, the keys that depend on it, and the activations that they start.
class KeyFamily {
public:
    explicit KeyFamily(PredictionKey root) : root_(root), numbers_{root.number} {}

    bool includes(const Event& event) {
        if (event.kind == EventKind::key_opened && event.machine == root_.issuer &&
            event.key != root_) {
            numbers_.erase(event.key.number); // Key numbers wrap around.
            if (numbers_.contains(field::parent_key(event))) {
                numbers_.insert(event.key.number);
            }
        }
        if (event.key && event.key.issuer == root_.issuer && numbers_.contains(event.key.number)) {
            if (event.kind == EventKind::ability_activated) {
                activations_.insert(event.activation);
            }
            return true;
        }
        return event.cause == Cause::rejection && activations_.contains(event.activation);
    }

private:
    PredictionKey root_;
    std::set<std::uint16_t> numbers_;
    std::set<ActivationId> activations_;
};

} // namespace

std::string timeline_text(const Scenario& scenario, std::span<const Event> events) {
    return join_each(events, [&](const Event& event) {
        return is_noteworthy(event) ? timeline_row(scenario, event) + '\n' : "";
    });
}

std::string ladder_text(const Scenario& scenario, std::span<const Event> events) {
    std::vector<std::string> ladders(scenario.machine_count());
    for (const PacketSummary& packet : packets_in(scenario, events)) {
        if (!packet.is_routine) {
            ladders[index_of(std::max(packet.from, packet.to))] += rung(packet) + '\n';
        }
    }
    std::string text;
    for (std::size_t client = 1; client < ladders.size(); ++client) {
        text += fmt::format("{}{:>11}{:{}}server\n{}", client > 1 ? "\n" : "",
                            printable(scenario.name_of(static_cast<MachineId>(client))), "",
                            rung_width, ladders[client]);
    }
    return text;
}

std::string key_text(const Scenario& scenario, std::span<const Event> events, PredictionKey key) {
    KeyFamily family(key);
    std::string rows;
    std::string why;
    std::string undone;
    std::string_view outcome = "was never answered";
    for (const Event& event : events) {
        if (!family.includes(event) || event.kind == EventKind::cue_on_active ||
            (event.kind == EventKind::tag_changed && field::is_from_child(event)) ||
            group_of(event.kind) == EventGroup::final) {
            continue;
        }
        rows += timeline_row(scenario, event) + '\n';
        if (event.kind == EventKind::ability_refused && event.machine == MachineId::server) {
            why += "  Why: the server " + printable(narrate(scenario, event)) + '\n';
        } else if (event.cause == Cause::rejection && event.kind != EventKind::key_rejected) {
            undone += "    " + printable(narrate(scenario, event)) + '\n';
        }
        if (event.key != key) {
            continue;
        }
        if (event.kind == EventKind::key_rejected || event.kind == EventKind::ability_rejected) {
            outcome = "was rejected";
        } else if (event.kind == EventKind::key_caught_up || event.kind == EventKind::key_swept) {
            outcome = event.kind == EventKind::key_swept ? "went stale" : "caught up";
        }
    }
    const std::string owner = printable(scenario.name_of(key.issuer));
    if (rows.empty()) {
        return fmt::format("{} never opened key {}.\n", owner, key.number);
    }
    return fmt::format("{}\nKey {} of {} {}.\n{}{}{}", rows, key.number, owner, outcome, why,
                       undone.empty() ? "" : "  What that undid:\n", undone);
}

PredictionKey parse_key(const Scenario& scenario, const std::string& text) {
    const auto fail = [&](const std::string& message) {
        return InputError("--key " + text + ": " + message);
    };
    const std::size_t colon = text.rfind(':');
    const std::string digits = text.substr(colon + 1);
    PredictionKey key{0, MachineId{1}};
    const char* const end = std::to_address(digits.end());
    if (std::from_chars(digits.data(), end, key.number).ptr != end || !key) {
        throw fail("expected a number from 1 to 65535, such as 3 or p1:3");
    }
    if (colon == std::string::npos) {
        if (scenario.clients.size() != 1) {
            throw fail("each client has its own keys; say whose, as in PLAYER:" + digits);
        }
        return key;
    }
    const std::optional<MachineId> issuer = scenario.find_client(text.substr(0, colon));
    if (!issuer) {
        throw fail(unknown_name("client", text.substr(0, colon), scenario.player_names()));
    }
    key.issuer = *issuer;
    return key;
}

} // namespace laglab::sim
