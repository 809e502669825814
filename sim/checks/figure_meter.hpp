#pragma once

#include "sim/checks/attribute_sampler.hpp"
#include "sim/checks/event_dispatcher.hpp"
#include "sim/checks/recent.hpp"
#include "sim/checks/result.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// Works out a run's figures from its events, and holds them to the scenario's bounds.
class FigureMeter final : public EventSink, public AttributeSampler::Watcher {
public:
    explicit FigureMeter(const Scenario& scenario)
        : scenario_(scenario), link_bytes_(scenario.machine_count()) {}

    void connect(EventDispatcher& dispatcher, AttributeSampler& sampler);
    void on_event(const Event& event) override;
    void on_change(const AttributeSampler::Change& change) override;
    void finish(Result& result);

private:
    // One activation of a player's.
    struct Use {
        FigureSubject subject{};
        Time input{};
        bool has_shown = false;
    };
    struct Counts {
        std::uint64_t started = 0; // Where it counts: on the server, unless it is local-only.
        std::uint64_t rejected = 0;
        double bytes = 0;
        std::vector<Time> requests{}; // When the owner asked for a start that has yet to come.
    };

    void on_ability(const Event& event);
    void on_message(const Event& event, AbilityId ability);
    void on_start(const Event& event, Counts& counts);
    void on_shown(const Event& event);
    void add(const FigureSubject& subject, FigureKind kind, double sample);
    void add_rates();
    [[nodiscard]] std::optional<Failure> judge(const FigureExpectation& expected) const;

    const Scenario& scenario_;
    Figures figures_;
    std::map<FigureSubject, Counts> counts_;
    std::vector<double> link_bytes_; // By client.
    Recent<Use> uses_;
    // Attributes that the server has changed for a use, whose owner has yet to hear of them.
    std::map<std::tuple<MachineId, ActorId, std::uint16_t>, ActivationId> unheard_;
};

} // namespace laglab::sim
