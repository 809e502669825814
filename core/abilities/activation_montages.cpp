// What `Ability` does with montages.
#include "core/abilities/activation.hpp"

namespace laglab {

Task Ability::montage(MontageId montage, const MontageOptions& options) {
    core::Activation& self = activation();
    Task task = self.tasks_.start(options.events ? core::waits::ForEvent{*options.events, true}
                                                 : core::TaskState::Wait(),
                                  self.systems_.machine.now);
    if (self.tasks_.is_stopped()) {
        return task;
    }
    const auto on_end = [&self, task](MontageEnding ending) {
        if (!self.tasks_.is_stopped()) {
            self.tasks_.finish(*task, ending);
            if (ending == MontageEnding::completed) {
                core::TaskList::mark_timed(*task);
            }
            self.tasks_.wake_if_awaited();
        }
    };
    const SectionId first = montage == self.definition_.montage
                                ? self.launch_.section.value_or(SectionId{0})
                                : SectionId{0};
    self.systems_.montages.play(self.actor_, montage, options.section.value_or(first), options.rate,
                                self.origin(), {on_end, [&self] { self.combo_.on_progress(); }});
    return task;
}

std::optional<std::pair<MontageId, SectionId>> Ability::playing() const {
    const core::Activation& self = activation();
    const core::Montages::Playing* found = self.systems_.montages.find(self.actor_.id, id());
    return found == nullptr ? std::nullopt
                            : std::optional(std::pair(found->montage, found->section));
}

void Ability::jump_to_section(SectionId section) {
    core::Activation& self = activation();
    if (playing()) {
        ActivationSignal jump{.signal = Signal::jump, .subject = index_of(section)};
        self.signals_.tell_server(jump, nullptr);
        self.systems_.montages.jump(self.actor_, id(), section, Cause::local);
    }
}

void Ability::set_play_rate(float rate) {
    core::Activation& self = activation();
    if (playing()) {
        ActivationSignal change{.signal = Signal::rate, .value = core::finite(rate)};
        self.signals_.tell_server(change, nullptr);
        self.systems_.montages.set_rate(self.actor_, id(), rate);
    }
}

} // namespace laglab
