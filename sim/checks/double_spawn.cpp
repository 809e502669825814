// A client that spawns a projectile in a run that the server repeats also gets the server's.
#include "sim/checks/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace laglab::sim {
namespace {

// How many of a client's latest spawns wait for a twin.
constexpr std::size_t own_spawns_max = 1024;

class DoubleSpawnCheck final : public Check {
public:
    using Check::Check;

    void connect(EventDispatcher& dispatcher, AttributeSampler& /*sampler*/) override {
        using enum EventKind;
        dispatcher.connect(*this, {logged_out, projectile_spawned});
    }

    void on_event(const Event& event) override {
        // A logout clears the screen, and a login shows whatever is still in flight.
        if (event.kind == EventKind::logged_out) {
            unpaired_.erase(event.machine);
        }
        if (event.kind != EventKind::projectile_spawned || !is_on_owner(event)) {
            return;
        }
        std::vector<Event>& unpaired = unpaired_[event.machine];
        const auto twin = std::ranges::find_if(unpaired, [&](const Event& other) {
            return other.activation == event.activation && other.subject == event.subject &&
                   (other.related == 0) != (event.related == 0);
        });
        if (twin == unpaired.end()) {
            if (unpaired.size() == own_spawns_max) {
                unpaired.erase(unpaired.begin());
            }
            unpaired.push_back(event);
            return;
        }
        Event seen = event;
        seen.line = event.related == 0 ? event.line : twin->line;
        unpaired.erase(twin);
        findings.add(FindingKind::double_spawn, seen, seen.subject, [&] {
            return fmt::format("one {} was seen twice: the client's own, and the server's",
                               definitions.projectiles[ProjectileId{seen.subject}].name);
        });
    }

private:
    std::map<MachineId, std::vector<Event>> unpaired_;
};

} // namespace

std::unique_ptr<Check> make_double_spawn_check(const Scenario& scenario, Findings& findings) {
    return std::make_unique<DoubleSpawnCheck>(scenario, findings);
}

} // namespace laglab::sim
