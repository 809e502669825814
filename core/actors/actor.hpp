#pragma once

#include "core/base/machine.hpp"

#include <array>

namespace laglab::core {

// One effect as the player perceives it. A predicted copy and the server's twin share it, and so
// do the stacks of one effect. Its cues play for as long as anything holds it.
enum class Appearance : std::uint32_t { none = 0 };

struct EffectSlot {
    EffectState state;
    Appearance appearance{};

    [[nodiscard]] bool is_empty() const { return state.serial == Serial::none; }
};

// An entry of the overlay. It lives until its key is settled, and has no timer.
struct PredictedEffect {
    EffectState state;
    Appearance appearance{};
    SourceLine line;
    bool has_twin = false;
};

struct PlayingCues {
    Appearance appearance{};
    EffectState effect;
    SourceLine line;
};

// What the player sees of an actor. `Views` derives it, and nothing else writes it.
struct View {
    std::vector<float> attributes;
    std::vector<int> granted_tags;    // By effects, without parents.
    std::vector<int> tags;            // From every source, with each child counted in its parents.
    std::vector<int> stacks;          // By EffectId.
    std::vector<PlayingCues> playing; // Sorted by appearance.
};

// One machine's knowledge of an actor.
struct Actor {
    Actor(const Machine& machine, ActorId actor_id);

    ActorId id;
    const ActorDefinition& definition;
    bool is_local;
    bool sees_effects;
    std::vector<bool> has_attribute;

    // The truth on the server, and the latest news of it on a client. Prediction never writes it.
    std::vector<AttributeState> attributes;
    std::vector<EffectSlot> effects;
    std::vector<TagState> replicated_tags;
    MontageState montage;
    std::array<CaughtUpKey, key_ring_size> key_ring{};
    bool has_unpublished_changes = false;

    // This machine's own.
    std::vector<PredictedEffect> overlay;
    std::vector<int> loose_tags;
    std::vector<bool> inputs_held;
    View view;

    [[nodiscard]] bool has_tag(TagId tag) const { return view.tags[index_of(tag)] > 0; }
    [[nodiscard]] float attribute(AttributeId attribute) const {
        return view.attributes[index_of(attribute)];
    }
    Appearance new_appearance() { return Appearance{++appearances_issued_}; }

private:
    std::uint32_t appearances_issued_ = 0;
};

class Actors {
public:
    explicit Actors(const Machine& machine);

    Actor& operator[](ActorId id) { return actors_[index_of(id)]; }
    const Actor& operator[](ActorId id) const { return actors_[index_of(id)]; }
    [[nodiscard]] auto begin() { return actors_.begin(); }
    [[nodiscard]] auto end() { return actors_.end(); }

private:
    std::vector<Actor> actors_;
};

} // namespace laglab::core
