// What `Ability` does with montages.
#include "core/abilities/activation.hpp"

namespace laglab {

Task Ability::montage(MontageId montage, const MontageOptions& options) {
    core::Activation& self = activation();
    Task task = self.tasks_.start(options.events ? core::waits::ForEvent{*options.events, true}
                                                 : core::TaskState::Wait(),
                                  self.systems_.machine.now);
    if (self.has_ended_ || (self.is_ending_ && options.stops_on_end)) {
        return task;
    }
    const auto hand_over_blend_out = [&self, task, is_wanted = options.reports_blend_out] {
        if (is_wanted) {
            self.tasks_.hand_over(*task, MontageEnding::blend_out);
            core::TaskList::mark_timed(*task);
        }
    };
    const bool reports_late_cut = options.interrupts_after_blend_out &&
                                  self.systems_.machine.engine().allows_interrupt_after_blend_out;
    task->when_cancelled = MontageEnding::cancelled;
    const auto on_blend_out = [&self, task, hand_over_blend_out, reports_late_cut] {
        if (!reports_late_cut) {
            task->when_cancelled.reset();
        }
        if (!self.tasks_.is_stopped() && !task->outcome) {
            hand_over_blend_out();
            self.tasks_.wake_if_awaited();
        }
    };
    const auto on_end = [&self, task, hand_over_blend_out,
                         reports_late_cut](MontageEnding ending, bool was_blending_out) {
        if (self.tasks_.is_stopped() || task->outcome) {
            return;
        }
        if (ending == MontageEnding::completed) {
            if (!was_blending_out) {
                hand_over_blend_out();
            }
            self.tasks_.finish(*task, ending);
            core::TaskList::mark_timed(*task);
        } else if (!was_blending_out || reports_late_cut) {
            self.tasks_.finish(*task, ending);
        } else {
            task->is_cut_in_blend_out = true;
        }
        self.tasks_.wake_if_awaited();
    };
    MontageOptions chosen = options;
    if (!chosen.section && montage == self.definition_.montage) {
        chosen.section = self.launch_.section;
    }
    self.systems_.montages.play(self.actor_, montage, chosen, self.origin(),
                                {on_end, on_blend_out, [&self] { self.combo_.on_progress(); }});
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
    if (self.systems_.montages.can_steer(self.actor_.id, id())) {
        ActivationSignal jump{.signal = Signal::jump, .subject = index_of(section)};
        self.signals_.tell_server(jump, nullptr);
        self.systems_.montages.jump(self.actor_, id(), section, Cause::local);
    }
}

void Ability::set_next_section(std::optional<SectionId> next) {
    core::Activation& self = activation();
    self.systems_.montages.set_next_section(self.actor_, id(), next);
}

void Ability::set_play_rate(float rate) {
    core::Activation& self = activation();
    if (self.systems_.montages.can_steer(self.actor_.id, id())) {
        ActivationSignal change{.signal = Signal::rate, .value = core::finite(rate)};
        self.signals_.tell_server(change, nullptr);
        self.systems_.montages.set_rate(self.actor_, id(), rate);
    }
}

} // namespace laglab
