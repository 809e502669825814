#pragma once

#include "core/base/machine.hpp"
#include "core/prediction/acknowledgement.hpp"

namespace laglab::core {

// FPredictionKeyDelegates. Issues this machine's keys, and on a client tracks those that await the
// server's answer.
class PredictionKeys {
public:
    // A pending key that is further behind than this when another catches up is stale.
    static constexpr int stale_distance = 128;

    struct Pending {
        PredictionKey key;
        PredictionKey parent;
        PredictionKey root;
        ActorId actor;
        Origin origin;
        std::uint32_t timer_window = 0;
    };

    explicit PredictionKeys(Machine& machine) : machine_(machine) {}

    // On a client, the new key is pending, and depends on the key in scope if there is one.
    PredictionKey issue(ActorId actor, Origin origin);

    // For an activation's nth timer window, which needs no message. On a client the key is pending,
    // or none if the server has been there already. The origin has the activation's own key.
    PredictionKey issue_for_timer(PredictionKey key, ActorId actor, std::uint32_t nth,
                                  Origin origin, bool has_passed);

    [[nodiscard]] const Acknowledgement& acknowledgement() const { return acknowledgement_; }
    [[nodiscard]] PredictionKey in_scope() const { return in_scope_; }
    [[nodiscard]] bool is_pending(PredictionKey key) const;
    [[nodiscard]] bool has_dropped_any() const { return has_dropped_any_; }

    // Each of these settles some pending keys, and returns them, oldest first.
    // The key and whatever depends on it.
    std::vector<PredictionKey> reject(PredictionKey key);
    // The key and whatever depends on it, and in later engines the rest of its chain.
    std::vector<PredictionKey> catch_up(PredictionKey key);
    // Exactly those that pass the test, which it appends to `settled`.
    void catch_up(std::vector<PredictionKey>& settled,
                  const std::function<bool(const Pending&)>& is_covered);
    std::vector<PredictionKey> reject_all();
    // The keys that are too far behind one that has caught up.
    std::vector<PredictionKey> sweep_behind(PredictionKey caught_up);

    void report_pending() const;

private:
    friend class PredictionWindow;

    [[nodiscard]] const Pending* find(PredictionKey key) const;
    template <class Matches>
    std::vector<PredictionKey> settle(EventKind kind, Cause cause, Matches matches);

    Machine& machine_;
    const Acknowledgement& acknowledgement_ = Acknowledgement::chosen_by(machine_.fixes());
    std::vector<Pending> pending_;
    PredictionKey in_scope_;
    std::uint16_t last_number_ = 0;
    bool has_dropped_any_ = false;
};

// FScopedPredictionWindow: puts a key in scope, and restores the one before it on exit.
class PredictionWindow {
public:
    PredictionWindow(PredictionKeys& keys, PredictionKey key)
        : keys_(keys), outer_(keys.in_scope_) {
        switch_to(key);
    }
    PredictionWindow(const PredictionWindow&) = delete;
    PredictionWindow& operator=(const PredictionWindow&) = delete;
    ~PredictionWindow() { keys_.in_scope_ = outer_; }

    void switch_to(PredictionKey key) { keys_.in_scope_ = key; }

private:
    PredictionKeys& keys_;
    PredictionKey outer_;
};

} // namespace laglab::core
