#include "sim/checks/checks.hpp"

namespace laglab::sim {
namespace {

// These are most of a run's events, and no check has a use for them.
bool is_routine(EventKind kind) {
    using enum EventKind;
    return kind == packet_sent || kind == packet_carried || kind == packet_received ||
           kind == position_changed || kind == attribute_changed;
}

} // namespace

Checks::Checks(const Scenario& scenario, OnChange on_change) : on_change_(std::move(on_change)) {
    for (const auto make_check : check_makers) {
        checks_.push_back(make_check(scenario, findings_));
    }
}

void Checks::on_event(const Event& event) {
    screen_.on_event(event, [&](const Screen::Change& change) { show(change); });
    if (!is_routine(event.kind)) {
        for (const auto& check : checks_) {
            check->on_event(event);
        }
    }
}

void Checks::show(const Screen::Change& change) {
    if (on_change_) {
        on_change_(change);
    }
    for (const auto& check : checks_) {
        check->on_change(change);
    }
}

std::vector<Finding> Checks::finish() {
    screen_.flush([&](const Screen::Change& change) { show(change); });
    for (const auto& check : checks_) {
        check->finish();
    }
    return findings_.take();
}

} // namespace laglab::sim
