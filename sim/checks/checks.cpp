#include "sim/checks/checks.hpp"

namespace laglab::sim {

Checks::Checks(const Scenario& scenario) {
    board_.connect(screen_, {EventKind::attribute_changed});
    checks_.reserve(check_makers.size());
    for (const auto make_check : check_makers) {
        checks_.emplace_back(make_check(scenario, findings_))->connect(board_, screen_);
    }
}

void Checks::move_on_to(Time now) {
    now_ = now;
    screen_.move_on_to(now);
    for (const auto& check : checks_) {
        check->move_on_to(now);
    }
}

std::vector<Finding> Checks::finish() {
    screen_.move_on_to(Time::max());
    for (const auto& check : checks_) {
        check->finish();
    }
    return findings_.take();
}

} // namespace laglab::sim
