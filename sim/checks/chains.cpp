#include "sim/checks/findings.hpp"
#include "sim/checks/recent.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace laglab::sim {
namespace {

struct ChainLink {
    std::optional<AbilityId> rejected{}; // It, or an ability that it came from.
    bool has_stood = false;
    std::optional<Event> chained{};
    std::vector<ActivationId> children{};
};

class ChainCheck final : public Check {
public:
    using Check::Check;

    void connect(EventDispatcher& dispatcher, AttributeSampler& /*sampler*/) override {
        using enum EventKind;
        dispatcher.connect(*this, {ability_chained, ability_rejected, ability_activated,
                                   ability_ended, ability_cancelled});
    }

    void on_event(const Event& event) override {
        if (event.kind == EventKind::ability_chained) {
            links_.expire(event.time);
            ChainLink& parent =
                links_.touch({event.related, definitions.actors[event.actor].owner}, event.time);
            parent.children.push_back(event.activation);
            links_.touch(event.activation, event.time) = {parent.rejected, false, event};
        } else if (event.kind == EventKind::ability_rejected && event.activation) {
            links_.expire(event.time);
            ChainLink& link = links_.touch(event.activation, event.time);
            link.has_stood = false;
            spread(link, AbilityId{event.subject}, event.time);
        } else if (event.kind != EventKind::ability_rejected) {
            follow(event);
        }
    }

private:
    // One stands if the server starts it, or for as long as it runs on the owner alone.
    void follow(const Event& event) {
        ChainLink* link = links_.find(event.activation);
        if (link == nullptr) {
            return;
        }
        const bool has_started = event.kind == EventKind::ability_activated;
        if (definitions.abilities[AbilityId{event.subject}].policy == ExecutionPolicy::local_only) {
            link->has_stood = has_started;
        } else {
            link->has_stood |= has_started && event.machine == MachineId::server;
        }
        judge(*link, event.time);
    }

    void spread(ChainLink& link, AbilityId rejected, Time now) {
        link.rejected = rejected;
        for (const ActivationId id : std::exchange(link.children, {})) {
            if (ChainLink* child = links_.find(id)) {
                spread(*child, rejected, now);
                judge(*child, now);
            }
        }
    }

    void judge(ChainLink& link, Time now) {
        if (!link.rejected || !link.has_stood || !link.chained) {
            return;
        }
        Event start = *link.chained;
        const AbilityId rejected = *link.rejected;
        link.chained.reset();
        start.time = now;
        findings.add(FindingKind::orphaned_chain, start, start.subject, [&] {
            return fmt::format("{} stood, although it came from {}, which was rejected",
                               ability_name(start), definitions.abilities[rejected].name);
        });
    }

    Recent<ChainLink> links_;
};

} // namespace

std::unique_ptr<Check> make_chain_check(const Scenario& scenario, Findings& findings) {
    return std::make_unique<ChainCheck>(scenario, findings);
}

} // namespace laglab::sim
