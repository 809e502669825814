#include "core/abilities/combo.hpp"

namespace laglab::core {

void Combo::on_progress() {
    timers_.clear();
    const Montages::Playing* montage = playing();
    if (montage == nullptr) {
        return;
    }
    Machine& machine = systems_.machine;
    const Duration start =
        machine.definitions.montages[montage->montage].start_of(montage->section);
    const Duration reached = montage->head.position - start;
    for (std::size_t position = 0; position < ability_.combo.size(); ++position) {
        const ComboLink& link = ability_.combo[position];
        if (link.from != montage->section || link.input || link.closes < reached) {
            continue;
        }
        // Never in this frame, so that links which lead to each other cannot hold it.
        const Time due =
            std::max(montage->head.time_of(start + link.opens), machine.now + Duration{1});
        timers_.push_back(machine.animation.start(due, [this, &link, position] {
            if (is_due(link, std::nullopt)) {
                take_(position);
            }
        }));
    }
}

const Montages::Playing* Combo::playing() const {
    if (ability_.combo.empty() || !actor_.is_local) {
        return nullptr;
    }
    const Montages::Playing* montage = systems_.montages.find(actor_.id, activation_);
    return montage != nullptr && montage->montage == ability_.montage ? montage : nullptr;
}

// Every condition but the time.
bool Combo::is_due(const ComboLink& link, std::optional<AbilityId> input) const {
    const Montages::Playing* montage = playing();
    return montage != nullptr && link.from == montage->section && link.input == input &&
           (link.ability || !montage->is_blending_out) && (!link.tag || actor_.has_tag(*link.tag));
}

bool Combo::take_open_link(std::optional<AbilityId> input, std::optional<TagId> added) {
    const Montages::Playing* montage = playing();
    if (montage == nullptr) {
        return false;
    }
    const Duration time =
        montage->head.position_at(systems_.machine.now) -
        systems_.machine.definitions.montages[montage->montage].start_of(montage->section);
    for (std::size_t position = 0; position < ability_.combo.size(); ++position) {
        const ComboLink& link = ability_.combo[position];
        if ((input || link.tag == added) && time >= link.opens && time <= link.closes &&
            is_due(link, input) && take_(position)) {
            return true;
        }
    }
    return false;
}

} // namespace laglab::core
