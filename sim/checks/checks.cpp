#include "sim/checks/checks.hpp"

namespace laglab::sim {

Checks::Checks(const Scenario& scenario) {
    dispatcher_.connect(sampler_, {EventKind::attribute_changed});
    dispatcher_.connect(findings_, {EventKind::cheat_started});
    checks_.reserve(check_entries().size());
    for (const auto& [make, reads] : check_entries()) {
        Check& check = *checks_.emplace_back(make(scenario, findings_));
        dispatcher_.connect(check, reads);
        check.connect(dispatcher_, sampler_);
    }
}

void Checks::move_on_to(Time now) {
    now_ = now;
    sampler_.move_on_to(now);
    for (const auto& check : checks_) {
        check->move_on_to(now);
    }
}

std::vector<Finding> Checks::finish() {
    sampler_.move_on_to(Time::max());
    for (const auto& check : checks_) {
        check->finish();
    }
    return findings_.take();
}

} // namespace laglab::sim
