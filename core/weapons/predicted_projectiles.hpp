#pragma once

#include "core/prediction/keys.hpp"
#include "core/weapons/flight.hpp"

namespace laglab::core {

// Under predicted-projectiles, an owner flies a local copy from the press and never shows the
// server's twin. The copy keeps its lead in time, and eases onto the twin's path.
class PredictedProjectiles {
public:
    static constexpr Duration easing_time{200'000};
    // Stock GAS lets a key catch up before its window has run, so a twin may come after that.
    static constexpr Duration twin_wait_max{1'000'000};

    PredictedProjectiles(const Machine& machine, const PredictionKeys& keys, const Space& space,
                         ProjectileDisplay& display)
        : machine_(machine), keys_(keys), space_(space), display_(display) {}

    // Outside a window it leaves the projectile to the server.
    void launch(const Flight& flight);
    void end_frame();
    [[nodiscard]] bool is_empty() const { return all_.empty(); }

    // Each is true if the server's projectile has a local copy, and so is not to be shown.
    bool on_twin_arrived(const ProjectileState& twin);
    bool on_twin_gone(Serial twin);
    void undo(ActivationId rejected);
    void forget();

    // Puts the actor's local copies in the place of their twins.
    void replace_twins(const Actor& actor, std::vector<ProjectileState>& shown) const;

private:
    struct PredictedProjectile {
        Flight flight;
        ProjectileState predicted;
        std::optional<ProjectileState> twin{};
        Time since{}; // When its twin came, or until then, when its key was last pending.
        bool has_landed = false;
    };

    void ease(PredictedProjectile& local) const;
    template <class Test>
    bool remove(Cause cause, Test test);

    const Machine& machine_;
    const PredictionKeys& keys_;
    const Space& space_;
    ProjectileDisplay& display_;
    std::vector<PredictedProjectile> all_;
};

} // namespace laglab::core
