#pragma once

#include "core/abilities/activation.hpp"
#include "core/abilities/dependencies.hpp"
#include "core/abilities/requirements.hpp"
#include "core/base/pairing.hpp"

#include <set>

namespace laglab::core {

// The activations on one machine, and the rules for starting one.
class Abilities final : public ActivationHost {
public:
    // How many abilities may be starting inside one another.
    static constexpr int nesting_max = 20;
    // How many may be running on one actor, or have ended there within one frame.
    static constexpr std::size_t activations_max = 4096;

    explicit Abilities(const Systems& systems);

    // Starts the ability, or asks the machine where its policy says that it starts.
    bool activate(Actor& actor, AbilityId ability, const Origin& origin,
                  const Launch& launch) override;
    // Ignores activations that cannot be cancelled.
    void cancel(Actor& actor, AbilityId ability, const Origin& origin) override;
    // Even those.
    void cancel_all(ActorId actor) const;
    // On the server, at a revocation. The owner may never get the grant that its starts wait for,
    // and must not run them at a later one.
    void withdraw_starts(const Actor& actor, AbilityId ability);
    [[nodiscard]] bool starts_here(const Actor& actor, AbilityId ability) const;

    // False if it was refused.
    bool on_request(const RequestActivation& request);
    void on_remote_end(const EndActivation& end) const;
    // The server's checks on what an owner has predicted.
    bool admit_predicted(const TryActivate& request);
    // Runs an activation that has been admitted, here or by the server.
    void start(const ActivationRef& ref, PredictionKey key, Cause cause, const Launch& launch);
    void refuse(const Actor& actor, AbilityId ability, Obstacle obstacle,
                const Origin& origin) const;

    // Visits those that were running at the start. A visit may start and end others.
    template <class Visit>
    void for_each_running(ActorId actor, Visit visit) const {
        const auto& activations = by_actor_[index_of(actor)];
        const std::size_t count = activations.size();
        for (std::size_t index = 0; index < count; ++index) {
            if (!activations[index]->has_ended()) {
                visit(*activations[index]);
            }
        }
    }
    [[nodiscard]] Activation* find_running(const ActivationRef& ref) const;
    [[nodiscard]] bool is_active(ActorId actor, AbilityId ability) const;
    // Those that have ended in this frame are among them.
    [[nodiscard]] std::size_t count_on(ActorId actor) const {
        return by_actor_[index_of(actor)].size();
    }
    // Only call when no body is on the stack.
    void destroy_ended();

    ActivationDependencies& dependencies() { return dependencies_; }

private:
    enum class Asker : std::uint8_t { this_machine, other_machine, predicting_owner };

    bool is_first_request(ActivationId parent, AbilityId ability, Side side);
    bool initiate(Actor& actor, AbilityId ability, Asker asker, const Origin& origin,
                  const Launch& launch);
    // Runs the checks, and reports a refusal.
    [[nodiscard]] bool admit(const Actor& actor, AbilityId ability, Asker asker,
                             const Origin& origin) const;
    [[nodiscard]] std::optional<Obstacle> first_obstacle(const Actor& actor, AbilityId ability,
                                                         Asker asker) const;
    [[nodiscard]] std::optional<Refusal> denial(const Actor& actor, AbilityId ability,
                                                Asker asker) const;
    void end_for_retrigger(const Actor& actor, AbilityId ability) const;

    const Systems& systems_;
    const Definitions& definitions_;
    std::vector<std::vector<std::unique_ptr<Activation>>> by_actor_;
    std::vector<ActorId> busy_; // Those that have any.
    // Both runs of a body ask for the ability that it activates.
    Pairing<std::pair<ActivationId, AbilityId>> requests_;
    std::set<std::pair<ActorId, AbilityId>> sent_starts_; // By the server, under the present grant.
    ActivationDependencies dependencies_;
    std::uint32_t initiated_ = 0;
    int nesting_ = 0;
};

} // namespace laglab::core
