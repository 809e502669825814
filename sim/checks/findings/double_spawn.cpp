// A client that spawns a projectile in a run that the server repeats also gets the server's.
#include "embedded/check_list.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace laglab::sim {
namespace {

constexpr FindingKind double_spawn{7};

// How many of a client's latest spawns wait for the server's copy.
constexpr std::size_t own_spawns_max = 1024;

class DoubleSpawnCheck final : public Check {
public:
    using Check::Check;

    void on_event(const Event& event) override {
        // A logout clears the screen, and a login shows whatever is still in flight.
        if (event.kind == EventKind::logged_out) {
            unpaired_.erase(event.machine);
        }
        if (event.kind != EventKind::projectile_spawned || !is_on_owner(event)) {
            return;
        }
        std::vector<Event>& unpaired = unpaired_[event.machine];
        const auto counterpart = std::ranges::find_if(unpaired, [&](const Event& other) {
            return other.activation == event.activation && other.subject == event.subject &&
                   is_clients_own(other) != is_clients_own(event);
        });
        if (counterpart == unpaired.end()) {
            if (unpaired.size() == own_spawns_max) {
                unpaired.erase(unpaired.begin());
            }
            unpaired.push_back(event);
            return;
        }
        Event seen = event;
        seen.line = is_clients_own(event) ? event.line : counterpart->line;
        unpaired.erase(counterpart);
        findings.add(double_spawn, seen, seen.subject, [&] {
            return fmt::format("one {} was seen twice: the client's own, and the server's",
                               subject_name(seen));
        });
    }

private:
    static bool is_clients_own(const Event& spawn) { return field::serial(spawn) == Serial::none; }

    std::map<MachineId, std::vector<Event>> unpaired_;
};

} // namespace

CheckEntry checks::describe_double_spawn(std::vector<FindingKindInfo>& kinds) {
    kinds.push_back({.kind = double_spawn,
                     .name = "double-spawn",
                     .severity = Severity::error,
                     .seen_on = SeenOn::any_client,
                     .meaning = "A client saw one projectile twice: its own, and the server's.",
                     .cure = "spawn it only if is_server()",
                     .in_unreal = "Spawn replicated actors only with authority, as the SpawnActor "
                                  "task does. For a local copy, hide the server's from its owner.",
                     .fixes = {Fix::predicted_projectiles},
                     .needs = {.events = {{{projectile_spawned}, EventDetail::activation}}}});
    return {make_check<DoubleSpawnCheck>, {logged_out, projectile_spawned}};
}

} // namespace laglab::sim
