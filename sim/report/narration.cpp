#include "sim/report/narration.hpp"

#include "sim/base/text/units.hpp"
#include "sim/base/text/words.hpp"
#include "sim/report/arena_narration.hpp"
#include "sim/report/traffic_narration.hpp"

#include <laglab/net/node.hpp>

#include <fmt/core.h>

namespace laglab::sim {
namespace {

class Narrator {
public:
    Narrator(const Scenario& scenario, const Event& event)
        : scenario_(scenario), definitions_(scenario.definitions), event_(event) {}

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
        const std::string ability = owned(definitions_.abilities[AbilityId{event_.subject}].name);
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
        default:
            return ability + " is cancelled" +
                   (event_.cause == Cause::timer ? ", since its owner did not answer in time"
                                                 : cause_note());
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
        default: return fmt::format("gives up key {} as stale", key);
        }
    }

    [[nodiscard]] std::string about_state() const {
        switch (event_.kind) {
        case EventKind::effect_applied:
            return fmt::format("applies {}{}{}", effect(), place(" to "), cause_note());
        case EventKind::not_predicted: return unpredicted();
        case EventKind::attribute_changed:
            return fmt::format("{} is now {}{}",
                               owned(definitions_.attributes[AttributeId{event_.subject}].name),
                               format_number(event_.value), cause_note());
        case EventKind::tag_changed:
            return fmt::format("{}{} the tag {}{}", place("", " "),
                               event_.value != 0 ? "gains" : "loses", tag(), cause_note());
        case EventKind::effect_changed:
            return fmt::format("{} {}{}", owned(effect()), stack_count(), cause_note());
        case EventKind::effect_blocked:
            return fmt::format("does not apply {}{}: {}", effect(), place(" to "), blockage());
        case EventKind::effect_inhibited: return owned(effect()) + " is inhibited" + cause_note();
        case EventKind::effect_resumed: return owned(effect()) + " resumes" + cause_note();
        case EventKind::magnitude_missing:
            return fmt::format("finds no value for {} in {}, and takes 0",
                               definitions_.tags[static_cast<TagId>(event_.related)].name,
                               effect());
        case EventKind::event_sent:
            return fmt::format("sends the event {}{}", tag(), place(" to "));
        case EventKind::loose_tag_changed:
            return fmt::format("counts the loose tag {}{} to {}", tag(), place(" on "),
                               event_.value);
        case EventKind::logged_in: return place("", " ") + "logs in";
        default: return place("", " ") + "logs out";
        }
    }

    [[nodiscard]] std::string about_display() const {
        switch (event_.kind) {
        case EventKind::cue_on_active: return playback("sees the beginning of the cue", tag());
        case EventKind::cue_dropped:
            return fmt::format("drops a multicast of {}: the cap for this update is reached",
                               tag());
        case EventKind::montage_section:
            return playback("enters the section",
                            definitions_.montages[MontageId{event_.subject}]
                                .sections.at(static_cast<std::size_t>(event_.value))
                                .name);
        case EventKind::montage_snapped:
            return fmt::format("snaps {} by {:.3f}s", owned(montage()), event_.value);
        case EventKind::cue_added: return playback("starts the cue", tag());
        case EventKind::cue_executed: return playback("plays the cue", tag());
        case EventKind::cue_removed: return playback("stops the cue", tag());
        case EventKind::cue_skipped:
            return fmt::format("skips the server's {}, which bears this client's key", tag());
        case EventKind::montage_started: return playback("starts the montage", montage());
        case EventKind::montage_completed: return playback("completes the montage", montage());
        default: return playback("interrupts the montage", montage());
        }
    }

    [[nodiscard]] std::string_view misconduct() const {
        switch (static_cast<Misconduct>(event_.subject)) {
        case Misconduct::absurd_numbers: return "its numbers are not finite, or absurd";
        case Misconduct::foreign_actor: return "it speaks for another player's actor";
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
        const bool can_stack = definitions_.effects[EffectId{event_.subject}].stacking.has_value();
        return stacks == 1 && !can_stack ? "is in effect" : "has " + counted(stacks, "stack");
    }

    [[nodiscard]] std::string_view blockage() const {
        switch (static_cast<Blocked>(event_.reason)) {
        case Blocked::offline: return "the player is logged out";
        case Blocked::immune: return "another effect gives immunity";
        case Blocked::tags: return "its tag requirements are not met";
        case Blocked::overflow: break;
        }
        return "its stack is full";
    }

    [[nodiscard]] std::string obstacle() const {
        const auto culprit = static_cast<std::uint16_t>(event_.related);
        switch (static_cast<Refusal>(event_.reason)) {
        case Refusal::offline: return "the player is logged out";
        case Refusal::security: return "only the server may start it";
        case Refusal::custom: return "its own check says no";
        case Refusal::not_granted: return "it has not been granted";
        case Refusal::networking: return "it may not be started from there";
        case Refusal::cooldown:
            return fmt::format("on cooldown ({})", definitions_.tags[TagId{culprit}].name);
        case Refusal::cost:
            return "not enough " + definitions_.attributes[AttributeId{culprit}].name;
        case Refusal::tags_blocked: return "blocked by " + definitions_.tags[TagId{culprit}].name;
        case Refusal::tags_missing: return "it requires " + definitions_.tags[TagId{culprit}].name;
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
        switch (static_cast<Unpredicted>(event_.reason)) {
        case Unpredicted::commit_outside_window:
            return outside("the commit of " +
                           definitions_.abilities[AbilityId{event_.subject}].name);
        case Unpredicted::effect_outside_window: return outside(effect());
        case Unpredicted::cue_outside_window: return outside("the cue " + tag());
        case Unpredicted::periodic_effect:
            return fmt::format("leaves {} to the server: it is periodic", effect());
        case Unpredicted::execution:
            return fmt::format("leaves the execution of {} to the server", effect());
        case Unpredicted::effect_on_target:
            return fmt::format("leaves {} to the server: effects on others are not predicted",
                               effect());
        case Unpredicted::authority: return "leaves to the server what only the server may change";
        case Unpredicted::removal: break;
        }
        return fmt::format("leaves the removal of {} to the server", effect());
    }

    [[nodiscard]] std::string playback(std::string_view verb, const std::string& name) const {
        return fmt::format("{} {}{}{}", verb, name, place(" on "), cause_note());
    }

    [[nodiscard]] std::string_view cause_text() const {
        switch (event_.cause) {
        case Cause::predicted: return "predicted";
        case Cause::replicated:
            return event_.machine == MachineId::server ? "on the owner's word" : "from the server";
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
    [[nodiscard]] const std::string& tag() const {
        return definitions_.tags[TagId{event_.subject}].name;
    }
    [[nodiscard]] const std::string& effect() const {
        return definitions_.effects[EffectId{event_.subject}].name;
    }
    [[nodiscard]] const std::string& montage() const {
        return definitions_.montages[MontageId{event_.subject}].name;
    }

    const Scenario& scenario_;
    const Definitions& definitions_;
    const Event& event_;
};

} // namespace

std::string narrate(const Scenario& scenario, const Event& event) {
    return Narrator(scenario, event).sentence();
}

std::string timeline_row(const Scenario& scenario, const Event& event) {
    return printable(fmt::format(
        "{:>8}  {:<8}{}{}", format_time(event.time), scenario.name_of(event.machine),
        scenario.name_of(event.machine).size() < 8 ? "" : " ", narrate(scenario, event)));
}

} // namespace laglab::sim
