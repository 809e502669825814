#pragma once

#include "tools/playtest/setup.hpp"

namespace laglab::playtest {

// How each player's link is set, and what happened to its packets.
class LinkMeter final : public EventSink {
public:
    // Keeps the scenario.
    explicit LinkMeter(const sim::Scenario& scenario)
        : scenario_(scenario), packets_(scenario.clients.size(), Json::array()) {}

    void on_event(const Event& event) override;
    // One for each client, with the packets since the last call.
    Json take(Time now);

private:
    const sim::Scenario& scenario_;
    std::vector<Json> packets_;
};

} // namespace laglab::playtest
