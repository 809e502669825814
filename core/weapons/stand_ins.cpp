#include "core/weapons/stand_ins.hpp"

namespace laglab::core {

void StandIns::launch(const Flight& flight) {
    if (keys_.is_pending(flight.origin.key)) {
        all_.push_back({flight, flight.state, std::nullopt, machine_.now});
        display_.show(*flight.instigator, flight.state, 1, flight.origin);
    }
}

template <class Test>
bool StandIns::remove(Cause cause, Test test) {
    for (const StandIn& stand_in : all_) {
        if (const Flight& flight = stand_in.flight; test(stand_in) && !stand_in.has_landed) {
            display_.show(*flight.instigator, flight.state, -1, flight.origin.with(cause));
        }
    }
    return std::erase_if(all_, test) > 0;
}

void StandIns::end_frame() {
    for (StandIn& stand_in : all_) {
        Flight& flight = stand_in.flight;
        if (stand_in.twin) {
            ease(stand_in);
        } else if (keys_.is_pending(flight.origin.key)) {
            stand_in.since = machine_.now;
        }
        if (!stand_in.has_landed && fly(machine_, space_, flight)) {
            stand_in.has_landed = true;
            display_.show(*flight.instigator, flight.state, -1, flight.origin);
        }
    }
    remove(Cause::catch_up, [&](const StandIn& stand_in) {
        return !stand_in.twin && machine_.now >= stand_in.since + twin_wait_max;
    });
}

void StandIns::ease(StandIn& stand_in) const {
    const ProjectileState& from = stand_in.predicted;
    const ProjectileState to = stand_in.twin.value_or(from);
    const double share =
        std::min(seconds_in(machine_.now - stand_in.since) / seconds_in(easing_time), 1.0);
    stand_in.flight.state.origin = from.origin + ((to.origin - from.origin) * share);
    stand_in.flight.state.velocity = from.velocity + ((to.velocity - from.velocity) * share);
}

bool StandIns::on_twin_arrived(const ProjectileState& twin) {
    // Of the several that one activation may have launched, the one that flies most like it.
    StandIn* best = nullptr;
    const auto unlikeness = [&](const StandIn& one) {
        return distance(one.predicted.velocity, twin.velocity);
    };
    for (StandIn& stand_in : all_) {
        const ProjectileState& predicted = stand_in.predicted;
        if (!stand_in.twin && predicted.activation == twin.activation &&
            predicted.projectile == twin.projectile &&
            (best == nullptr || unlikeness(stand_in) < unlikeness(*best))) {
            best = &stand_in;
        }
    }
    if (best != nullptr) {
        best->twin = twin;
        best->since = machine_.now;
    }
    return best != nullptr;
}

bool StandIns::on_twin_gone(Serial twin) {
    return remove(Cause::replicated, [&](const StandIn& stand_in) {
        return stand_in.twin && stand_in.twin->serial == twin;
    });
}

void StandIns::undo(ActivationId rejected) {
    remove(Cause::rejection, [&](const StandIn& stand_in) {
        return stand_in.predicted.activation == rejected && !stand_in.twin;
    });
}

void StandIns::forget() {
    remove(Cause::local, [](const StandIn& /*any*/) { return true; });
}

void StandIns::replace_twins(const Actor& actor, std::vector<ProjectileState>& shown) const {
    for (const StandIn& stand_in : all_) {
        if (stand_in.twin) {
            std::erase(shown, *stand_in.twin);
        }
        if (stand_in.flight.instigator == &actor && !stand_in.has_landed) {
            shown.push_back(stand_in.flight.state);
        }
    }
}

} // namespace laglab::core
