// A cue plays twice on a client in one of two ways. Either one playing of the server's is shown
// twice, or the client shows both its own prediction and the server's copy of it.
#include "embedded/check_list.hpp"

#include <fmt/core.h>

#include <utility>

namespace laglab::sim {
namespace {

constexpr FindingKind double_cue{2};

// Nothing of an activation that has been silent for this long is still on its way.
constexpr Duration memory_span = std::chrono::seconds(30);
// How many of the server's latest playings each client is checked against.
constexpr std::size_t recent_playings_max = 256;

// The playings of one cue by one activation.
struct Tally {
    int on_server = 0;
    int predicted = 0;  // On the owner, not counting those that a rejection took back.
    int replicated = 0; // On the owner.
    SourceLine predicted_at{};
    Event latest_on_owner{};
    Time touched{};
};

class DoubleCueCheck final : public Check {
public:
    using Check::Check;

    void on_event(const Event& event) override {
        if (event.kind == EventKind::logged_out && event.machine != MachineId::server) {
            // What is still playing will be shown afresh at the next login.
            std::erase_if(tallies_, [&](const auto& entry) {
                const bool is_its_own = entry.second.latest_on_owner.machine == event.machine;
                if (is_its_own) {
                    judge(entry.second);
                }
                return is_its_own;
            });
        }
        if (event.kind == EventKind::logged_out) {
            return;
        }
        if (event.machine != MachineId::server && field::serial(event) != Serial::none) {
            look_for_repeat(event);
        }
        if (event.activation) {
            tally(event);
        }
        if (event.time > last_sweep_ + memory_span) {
            judge_untouched_since(std::exchange(last_sweep_, event.time));
        }
    }

    void finish() override { judge_untouched_since(Time::max()); }

private:
    using Playing = std::pair<std::uint32_t, std::uint16_t>; // The server's serial, and the tag.

    void look_for_repeat(const Event& event) {
        std::vector<Playing>& recent = recent_[event.machine];
        recent.resize(recent_playings_max);
        const Playing playing{index_of(field::serial(event)), index_of(field::tag(event))};
        Playing& slot = recent[(playing.first + playing.second) % recent.size()];
        const bool was_shown = slot == playing;
        if (event.kind == EventKind::cue_removed) {
            slot = was_shown ? Playing{} : slot;
            return;
        }
        slot = playing;
        if (was_shown) {
            findings.add(double_cue, event, event.subject, [&] {
                return fmt::format("{} was shown twice, though the server played it once",
                                   name_of(event));
            });
        }
    }

    void tally(const Event& event) {
        const bool on_server = event.machine == MachineId::server;
        const bool is_removal = event.kind == EventKind::cue_removed;
        // A cue that stops and starts as predictions inhibit its effect is not played twice.
        const bool is_undone =
            is_removal && event.cause == Cause::rejection && field::serial(event) == Serial::none;
        const bool is_played =
            !is_removal &&
            (on_server || event.cause == Cause::replicated ||
             (event.cause == Cause::predicted && field::serial(event) == Serial::none));
        if (!is_undone && !is_played) {
            return;
        }
        const Key key{event.activation, event.actor, event.subject,
                      event.kind == EventKind::cue_executed};
        Tally& tally = tallies_[key];
        tally.touched = event.time;
        if (on_server) {
            ++tally.on_server;
        } else if (is_removal) {
            --tally.predicted;
        } else if (event.cause == Cause::predicted) {
            ++tally.predicted;
            tally.predicted_at = event.line;
            tally.latest_on_owner = event;
        } else if (event.machine == event.activation.starter ||
                   (tally.predicted > 0 && event.machine == tally.latest_on_owner.machine)) {
            ++tally.replicated;
            tally.latest_on_owner = event;
        }
    }

    void judge_untouched_since(Time time) {
        std::erase_if(tallies_, [&](const auto& entry) {
            if (entry.second.touched >= time) {
                return false;
            }
            judge(entry.second);
            return true;
        });
    }

    void judge(const Tally& tally) {
        const int shown = tally.predicted + tally.replicated;
        if (tally.predicted <= 0 || tally.replicated == 0 || shown <= tally.on_server) {
            return;
        }
        Event event = tally.latest_on_owner;
        event.line = tally.predicted_at;
        findings.add(double_cue, event, event.subject, [&] {
            return fmt::format("{} played twice: once predicted, and again from the server, whose "
                               "copy did not take over from the prediction",
                               name_of(event));
        });
    }

    [[nodiscard]] std::string name_of(const Event& event) const {
        return fmt::format("{} on {}", subject_name(event), definitions.actors[event.actor].name);
    }

    using Key = std::tuple<ActivationId, ActorId, std::uint16_t, bool>;

    std::map<Key, Tally> tallies_;
    std::map<MachineId, std::vector<Playing>> recent_;
    Time last_sweep_{};
};

} // namespace

CheckEntry checks::describe_double_cue(std::vector<FindingKindInfo>& kinds) {
    using enum EventKind;
    kinds.push_back(
        {.kind = double_cue,
         .name = "double-cue",
         .severity = Severity::error,
         .seen_on = SeenOn::any_client,
         .meaning = "A client showed one playing twice: usually its own prediction, and then a "
                    "copy that the server made outside that window.",
         .cure = "play it in the same window on both machines",
         .in_unreal = "Execute the cue in the same scoped prediction window on both sides. After a "
                      "timer, put a WaitNetSync with OnlyServerWait first.",
         .needs = {.events = {{{cue_added, cue_executed}, EventDetail::activation}},
                   .logs = LogsNeeded::both_sides,
                   .note = "Give each its `cause`."}});
    return {make_check<DoubleCueCheck>, {cue_added, cue_executed, cue_removed, logged_out}};
}

} // namespace laglab::sim
