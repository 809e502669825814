#pragma once

#include "core/effects/client_effects.hpp"
#include "core/montages/montages.hpp"

namespace laglab::core {

// A client's handling of the server's word: state updates, Redo and Undo.
class Reconciler {
public:
    Reconciler(Actors& actors, PredictionKeys& keys, Views& views, ClientEffects& effects,
               Montages& montages)
        : actors_(actors), keys_(keys), views_(views), effects_(effects), montages_(montages) {}

    void apply(std::span<const Field> update);
    // Deletes what was predicted under keys that have been rejected.
    void undo(std::span<const PredictionKey> rejected);

private:
    void store(const Field& field);
    void redo(std::span<const PredictionKey> caught_up);

    Actors& actors_;
    PredictionKeys& keys_;
    Views& views_;
    ClientEffects& effects_;
    Montages& montages_;
    std::vector<ActorId> touched_;
    std::vector<PredictionKey> arrived_keys_;
};

} // namespace laglab::core
