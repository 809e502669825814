#pragma once

#include "core/abilities/activation.hpp"
#include "core/abilities/chain_ledger.hpp"
#include "core/abilities/requirements.hpp"

namespace laglab::core {

// The activations on one machine, and the rules for starting one.
class Abilities final : public ActivationHost {
public:
    // How many abilities may be starting inside one another.
    static constexpr int nesting_max = 20;

    Abilities(const Systems& systems, const Behaviours& behaviours);

    void press(Actor& actor, AbilityId ability, const Origin& origin);
    void release(Actor& actor, AbilityId ability, const Origin& origin);
    // Starts the ability, or asks the machine where its policy says that it starts.
    bool activate(Actor& actor, AbilityId ability, const Origin& origin) override;
    void cancel(Actor& actor, AbilityId ability, const Origin& origin) override;
    void send_event(Actor& to, const GameplayEvent& event) override;

    // False if it was refused.
    bool on_request(const RequestActivation& request);
    void on_remote_end(const EndActivation& end) const;
    // The server's checks on what an owner has predicted.
    bool admit_predicted(const ActivationRef& ref, PredictionKey key);
    // Runs an activation that has been admitted, here or by the server.
    void start(const ActivationRef& ref, PredictionKey key, Cause cause);

    [[nodiscard]] Activation* find_running(const ActivationRef& ref) const;
    [[nodiscard]] bool is_active(ActorId actor, AbilityId ability) const;
    // Only call when no body is on the stack.
    void destroy_ended();

private:
    [[nodiscard]] bool starts_here(const Actor& actor, AbilityId ability) const;
    bool initiate(Actor& actor, AbilityId ability, const Origin& origin);
    // Runs the checks, and reports a refusal.
    bool admit(const Actor& actor, AbilityId ability, const Origin& origin);
    void refuse(const Actor& actor, AbilityId ability, Obstacle obstacle,
                const Origin& origin) const;
    template <class Visit>
    void for_each_running(ActorId actor, Visit visit);

    const Systems& systems_;
    const Behaviours& behaviours_;
    std::vector<std::vector<std::unique_ptr<Activation>>> by_actor_;
    ChainLedger chains_;
    std::uint32_t initiated_ = 0;
    int nesting_ = 0;
};

} // namespace laglab::core
