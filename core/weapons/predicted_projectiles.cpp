#include "core/weapons/predicted_projectiles.hpp"

namespace laglab::core {

void PredictedProjectiles::launch(const Flight& flight) {
    if (keys_.is_pending(flight.origin.key)) {
        all_.push_back({flight, flight.state, std::nullopt, machine_.now});
        display_.show(*flight.instigator, flight.state, 1, flight.origin);
    }
}

template <class Test>
bool PredictedProjectiles::remove(Cause cause, Test test) {
    for (const PredictedProjectile& local : all_) {
        if (const Flight& flight = local.flight; test(local) && !local.has_landed) {
            display_.show(*flight.instigator, flight.state, -1, flight.origin.with(cause));
        }
    }
    return std::erase_if(all_, test) > 0;
}

void PredictedProjectiles::end_frame() {
    for (PredictedProjectile& local : all_) {
        Flight& flight = local.flight;
        if (local.twin) {
            ease(local);
        } else if (keys_.is_pending(flight.origin.key)) {
            local.since = machine_.now;
        }
        if (!local.has_landed && fly(machine_, space_, flight)) {
            local.has_landed = true;
            display_.show(*flight.instigator, flight.state, -1, flight.origin);
        }
    }
    remove(Cause::catch_up, [&](const PredictedProjectile& local) {
        return !local.twin && machine_.now >= local.since + twin_wait_max;
    });
}

void PredictedProjectiles::ease(PredictedProjectile& local) const {
    const ProjectileState& from = local.predicted;
    const ProjectileState to = local.twin.value_or(from);
    const double share =
        std::min(seconds_in(machine_.now - local.since) / seconds_in(easing_time), 1.0);
    local.flight.state.origin = from.origin + ((to.origin - from.origin) * share);
    local.flight.state.velocity = from.velocity + ((to.velocity - from.velocity) * share);
}

bool PredictedProjectiles::on_twin_arrived(const ProjectileState& twin) {
    // Of the several that one activation may have launched, the one that flies most like it.
    PredictedProjectile* best = nullptr;
    const auto unlikeness = [&](const PredictedProjectile& one) {
        return distance(one.predicted.velocity, twin.velocity);
    };
    for (PredictedProjectile& local : all_) {
        const ProjectileState& predicted = local.predicted;
        if (!local.twin && predicted.activation == twin.activation &&
            predicted.projectile == twin.projectile &&
            (best == nullptr || unlikeness(local) < unlikeness(*best))) {
            best = &local;
        }
    }
    if (best != nullptr) {
        best->twin = twin;
        best->since = machine_.now;
    }
    return best != nullptr;
}

bool PredictedProjectiles::on_twin_gone(Serial twin) {
    return remove(Cause::replicated, [&](const PredictedProjectile& local) {
        return local.twin && local.twin->serial == twin;
    });
}

void PredictedProjectiles::undo(ActivationId rejected) {
    remove(Cause::rejection, [&](const PredictedProjectile& local) {
        return local.predicted.activation == rejected && !local.twin;
    });
}

void PredictedProjectiles::forget() {
    remove(Cause::local, [](const PredictedProjectile& /*any*/) { return true; });
}

void PredictedProjectiles::replace_twins(const Actor& actor,
                                         std::vector<ProjectileState>& shown) const {
    for (const PredictedProjectile& local : all_) {
        if (local.twin) {
            std::erase(shown, *local.twin);
        }
        if (local.flight.instigator == &actor && !local.has_landed) {
            shown.push_back(local.flight.state);
        }
    }
}

} // namespace laglab::core
