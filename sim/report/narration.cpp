#include "sim/report/narration.hpp"

#include "sim/base/text/units.hpp"
#include "sim/base/text/words.hpp"
#include "sim/model/event_table.hpp"
#include "sim/report/arena_narration.hpp"
#include "sim/report/traffic_narration.hpp"

#include <laglab/net/node.hpp>

#include <fmt/core.h>

namespace laglab::sim {
namespace {

class Narrator {
public:
    Narrator(const Scenario& scenario, const Event& event)
        : scenario_(scenario), definitions_(scenario.definitions), event_(event),
          subject_(subject_name(scenario, event)) {}

    // Empty for a kind that has no sentence of its own.
    [[nodiscard]] std::string sentence() const {
        switch (group_of(event_.kind)) {
        case EventGroup::ability: return about_ability();
        case EventGroup::key: return about_key();
        case EventGroup::state: return about_state();
        case EventGroup::display: return about_display();
        case EventGroup::traffic: return narrate_traffic(scenario_, event_);
        case EventGroup::arena: return narrate_arena(scenario_, event_);
        case EventGroup::final: break;
        }
        return "reports its final state";
    }

private:
    [[nodiscard]] std::string about_ability() const {
        if (event_.kind == EventKind::cheat_started) {
            return "starts to cheat";
        }
        if (event_.kind == EventKind::misconduct_refused) {
            return fmt::format("refuses what {} sent: {}", definitions_.actors[event_.actor].name,
                               misconduct());
        }
        const std::string ability = owned(subject_);
        switch (event_.kind) {
        case EventKind::input_pressed: return "presses " + ability;
        case EventKind::input_released: return "releases " + ability;
        case EventKind::ability_activated: return activation(ability);
        case EventKind::ability_refused:
            return fmt::format("refuses {}{}: {}", ability, key_note(), obstacle());
        case EventKind::ability_confirmed:
            return fmt::format("hears that the server accepted {}{}", ability, key_note());
        case EventKind::ability_rejected:
            return fmt::format("hears that the server REJECTED {}{}", ability, key_note());
        case EventKind::ability_chained: return "chains into " + ability;
        case EventKind::ability_committed: return "commits " + ability;
        case EventKind::commit_failed:
            return fmt::format("cannot commit {}: {}", ability, obstacle());
        case EventKind::ability_ended: return ability + " ends" + cause_note();
        case EventKind::ability_granted: return ability + " is granted" + cause_note();
        case EventKind::ability_revoked: return ability + " is revoked" + cause_note();
        case EventKind::end_ignored:
            return fmt::format("goes on with {}, though its owner has stopped", ability);
        case EventKind::ability_cancelled:
            return ability + " is cancelled" +
                   (event_.cause == Cause::timer ? ", since its owner did not answer in time"
                                                 : cause_note());
        default: return "";
        }
    }

    [[nodiscard]] std::string activation(const std::string& ability) const {
        if (event_.cause == Cause::predicted) {
            return fmt::format("starts {} without waiting for the server{}", ability, key_note());
        }
        if (event_.cause == Cause::replicated && event_.machine == MachineId::server) {
            return fmt::format("accepts and starts {}{}", ability, key_note());
        }
        return "starts " + ability + cause_note();
    }

    [[nodiscard]] std::string about_key() const {
        const std::uint16_t key = event_.key.number;
        switch (event_.kind) {
        case EventKind::key_opened: return fmt::format("opens key {}", key);
        case EventKind::key_processed: return fmt::format("has processed key {}", key);
        case EventKind::key_caught_up:
            return fmt::format("key {} has caught up, so the server's state takes over", key);
        case EventKind::key_rejected: return fmt::format("key {} is rejected", key);
        case EventKind::key_swept: return fmt::format("gives up key {} as stale", key);
        default: return "";
        }
    }

    [[nodiscard]] std::string about_state() const {
        switch (event_.kind) {
        case EventKind::effect_applied:
            return fmt::format("applies {}{}{}", subject_, place(" to "), cause_note());
        case EventKind::not_predicted: return unpredicted();
        case EventKind::attribute_changed:
            return fmt::format("{} is now {}{}", owned(subject_), format_number(event_.value),
                               cause_note());
        case EventKind::tag_changed:
            return fmt::format("{}{} the tag {}{}", place("", " "),
                               event_.value != 0 ? "gains" : "loses", subject_, cause_note());
        case EventKind::effect_changed:
            return fmt::format("{} {}{}", owned(subject_), stack_count(), cause_note());
        case EventKind::effect_blocked:
            return fmt::format("does not apply {}{}: {}", subject_, place(" to "), blockage());
        case EventKind::effect_inhibited: return owned(subject_) + " is inhibited" + cause_note();
        case EventKind::effect_resumed: return owned(subject_) + " resumes" + cause_note();
        case EventKind::magnitude_missing:
            return fmt::format("finds no value for {} in {}, and takes 0",
                               definitions_.tags[field::missing_tag(event_)].name, subject_);
        case EventKind::event_sent:
            return fmt::format("sends the event {}{}", subject_, place(" to "));
        case EventKind::loose_tag_changed:
            return fmt::format("counts the loose tag {}{} to {}", subject_, place(" on "),
                               event_.value);
        case EventKind::logged_in: return place("", " ") + "logs in";
        case EventKind::logged_out: return place("", " ") + "logs out";
        default: return "";
        }
    }

    [[nodiscard]] std::string about_display() const {
        switch (event_.kind) {
        case EventKind::cue_on_active: return playback("sees the beginning of the cue", subject_);
        case EventKind::cue_dropped:
            return fmt::format("drops a multicast of {}: the cap for this update is reached",
                               subject_);
        case EventKind::montage_section:
            return playback("enters the section",
                            definitions_.montages[field::montage(event_)]
                                .sections.at(static_cast<std::size_t>(event_.value))
                                .name);
        case EventKind::montage_snapped:
            return fmt::format("snaps {} by {:.3f}s", owned(subject_), event_.value);
        case EventKind::cue_added: return playback("starts the cue", subject_);
        case EventKind::cue_executed: return playback("plays the cue", subject_);
        case EventKind::cue_removed: return playback("stops the cue", subject_);
        case EventKind::cue_skipped:
            return fmt::format("skips the server's {}, which has this client's key", subject_);
        case EventKind::montage_started: return playback("starts the montage", subject_);
        case EventKind::montage_completed: return playback("completes the montage", subject_);
        case EventKind::montage_interrupted: return playback("interrupts the montage", subject_);
        default: return "";
        }
    }

    [[nodiscard]] std::string_view misconduct() const {
        switch (field::misconduct(event_)) {
        case Misconduct::absurd_numbers: return "its numbers are not finite, or absurd";
        case Misconduct::foreign_actor: return "it is about another player's actor";
        case Misconduct::bad_key: return "its key is used up, or not that client's next";
        case Misconduct::flood: break;
        }
        return "it has asked for too many activations";
    }

    [[nodiscard]] std::string stack_count() const {
        const auto stacks = static_cast<std::size_t>(event_.value);
        if (stacks == 0) {
            return "is gone";
        }
        const bool can_stack = definitions_.effects[field::effect(event_)].stacking.has_value();
        return stacks == 1 && !can_stack ? "is in effect" : "has " + counted(stacks, "stack");
    }

    [[nodiscard]] std::string_view blockage() const {
        switch (field::blocked(event_)) {
        case Blocked::offline: return "the player is logged out";
        case Blocked::immune: return "another effect gives immunity";
        case Blocked::tags: return "its tag requirements are not met";
        case Blocked::overflow: break;
        }
        return "its stack is full";
    }

    [[nodiscard]] std::string obstacle() const {
        const auto tag = [&] { return definitions_.tags[field::tag_at_fault(event_)].name; };
        switch (field::refusal(event_)) {
        case Refusal::offline: return "the player is logged out";
        case Refusal::security: return "only the server may start it";
        case Refusal::custom: return "its own check says no";
        case Refusal::not_granted: return "it has not been granted";
        case Refusal::networking: return "it may not be started from there";
        case Refusal::cooldown: return fmt::format("on cooldown ({})", tag());
        case Refusal::cost:
            return "not enough " + definitions_.attributes[field::attribute_at_fault(event_)].name;
        case Refusal::tags_blocked: return "blocked by " + tag();
        case Refusal::tags_missing: return "it requires " + tag();
        case Refusal::already_active: return "it is already active";
        case Refusal::forced: return "it was told to reject the next activation";
        case Refusal::parent_rejected: return "the ability that it came from was rejected";
        case Refusal::nested_too_deep: break;
        }
        return "too many abilities are starting inside one another";
    }

    [[nodiscard]] std::string unpredicted() const {
        const auto outside = [](const std::string& what) {
            return fmt::format("leaves {} to the server: no prediction window is open", what);
        };
        switch (field::unpredicted(event_)) {
        case Unpredicted::commit_outside_window: return outside("the commit of " + subject_);
        case Unpredicted::effect_outside_window: return outside(subject_);
        case Unpredicted::cue_outside_window: return outside("the cue " + subject_);
        case Unpredicted::periodic_effect:
            return fmt::format("leaves {} to the server: it is periodic", subject_);
        case Unpredicted::execution:
            return fmt::format("leaves the execution of {} to the server", subject_);
        case Unpredicted::effect_on_target:
            return fmt::format("leaves {} to the server: effects on others are not predicted",
                               subject_);
        case Unpredicted::authority: return "leaves to the server what only the server may change";
        case Unpredicted::removal: break;
        }
        return fmt::format("leaves the removal of {} to the server", subject_);
    }

    [[nodiscard]] std::string playback(std::string_view verb, const std::string& name) const {
        return fmt::format("{} {}{}{}", verb, name, place(" on "), cause_note());
    }

    [[nodiscard]] std::string_view cause_text() const {
        switch (event_.cause) {
        case Cause::predicted: return "predicted";
        case Cause::replicated:
            return event_.machine == MachineId::server ? "because the client asked"
                                                       : "from the server";
        case Cause::rejection: return "UNDO";
        case Cause::catch_up: return "the prediction is deleted";
        default: return "";
        }
    }

    [[nodiscard]] std::string cause_note() const {
        return cause_text().empty() ? "" : fmt::format(" ({})", cause_text());
    }

    [[nodiscard]] std::string key_note() const {
        const bool is_a_clients = event_.key && event_.key.issuer != MachineId::server;
        return is_a_clients ? fmt::format(" (key {})", event_.key.number) : "";
    }

    // The actor's name between two texts, or nothing if it is the machine's own player.
    [[nodiscard]] std::string place(std::string_view before, std::string_view after = "") const {
        const std::string& actor = definitions_.actors[event_.actor].name;
        return actor == scenario_.name_of(event_.machine)
                   ? ""
                   : fmt::format("{}{}{}", before, actor, after);
    }

    [[nodiscard]] std::string owned(const std::string& name) const {
        return place("", "'s ") + name;
    }

    const Scenario& scenario_;
    const Definitions& definitions_;
    const Event& event_;
    std::string subject_;
};

} // namespace

std::string narrate(const Scenario& scenario, const Event& event) {
    const std::string sentence = Narrator(scenario, event).sentence();
    return sentence.empty() ? std::string(trim(fmt::format("{} {}", schema_of(event.kind).name,
                                                           subject_name(scenario, event))))
                            : sentence;
}

std::string timeline_row(const Scenario& scenario, const Event& event) {
    return printable(fmt::format(
        "{:>8}  {:<8}{}{}", format_time(event.time), scenario.name_of(event.machine),
        scenario.name_of(event.machine).size() < 8 ? "" : " ", narrate(scenario, event)));
}

} // namespace laglab::sim
