#pragma once

#include "core/tasks/systems.hpp"

namespace laglab::core {

// Watches an ability's montage for the moment to take a link of its combo table. Only the machine
// that controls the actor decides, and the server follows it, so lag never delays a combo.
class Combo {
public:
    // Takes the link at that position of the table. False if it cannot be taken now.
    using Take = std::function<bool(std::size_t position)>;

    Combo(const Systems& systems, const Actor& actor, const AbilityDefinition& ability,
          ActivationId activation, Take take)
        : systems_(systems), actor_(actor), ability_(ability), activation_(activation),
          take_(std::move(take)) {}

    // The montage has started, entered a section or changed its rate.
    void on_progress();
    // True if the press was used.
    bool on_press(AbilityId input) { return take_open_link(input, std::nullopt); }
    void on_tag_added(TagId tag) { take_open_link(std::nullopt, tag); }
    void stop() { timers_.clear(); }

private:
    [[nodiscard]] const Montages::Playing* playing() const;
    [[nodiscard]] bool is_due(const ComboLink& link, std::optional<AbilityId> input) const;
    bool take_open_link(std::optional<AbilityId> input, std::optional<TagId> added);

    const Systems& systems_;
    const Actor& actor_;
    const AbilityDefinition& ability_;
    ActivationId activation_;
    Take take_;
    std::vector<Timer> timers_;
};

} // namespace laglab::core
