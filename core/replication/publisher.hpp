#pragma once

#include "core/actors/actor.hpp"

namespace laglab::core {

// Sends each client what has changed of the server's state, as far as that client may know it.
// A value that changes and changes back between two updates is never seen.
class Publisher {
public:
    // Clients know the initial state from the definitions, so it counts as published.
    Publisher(Machine& machine, Actors& actors);

    void publish();

private:
    struct Published {
        std::vector<AttributeState> attributes;
        std::vector<EffectState> effects;
        std::vector<TagState> tags;
        MontageState montage;
        std::array<CaughtUpKey, key_ring_size> key_ring{};
    };

    void publish_attributes(const Actor& actor, Published& published) const;
    void publish_effects(const Actor& actor, Published& published) const;
    void publish_tags(const Actor& actor, Published& published) const;
    void publish_montage(const Actor& actor, Published& published) const;
    void publish_keys(const Actor& actor, Published& published) const;
    [[nodiscard]] EffectState effect_seen_by(MachineId client, const Actor& actor,
                                             EffectState state) const;

    Machine& machine_;
    Actors& actors_;
    std::vector<Published> published_;
};

} // namespace laglab::core
