#include "embedded/check_list.hpp"
#include "sim/checks/recent_activations.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace laglab::sim {
namespace {

constexpr FindingKind loose_tag{10};

class LooseTagCheck final : public Check {
public:
    using Check::Check;

    void advance_to(Time now) override {
        if (!rejections_.empty() && now > rejections_.front().time) {
            judge_rejections();
        }
    }

    void on_event(const Event& event) override {
        if (event.kind == EventKind::loose_tag_changed) {
            count(event);
        } else if (event.kind == EventKind::ability_rejected &&
                   added_.find(event.activation) != nullptr) {
            rejections_.push_back(event);
        } else if (event.kind == EventKind::ability_refused && event.machine == MachineId::server &&
                   event.key.issuer != MachineId::server) {
            judge_refusal(event);
        }
    }

    void finish() override { judge_rejections(); }

private:
    // The latest change of each, which holds its count.
    using Counts = std::map<TagId, Event>;

    void count(const Event& event) {
        counts_[{event.machine, event.actor}].insert_or_assign(field::tag(event), event);
        if (!event.activation || event.machine == MachineId::server) {
            return;
        }
        added_.expire(event.time);
        std::vector<Event>& added = added_.touch(event.activation, event.time);
        if (field::has_risen(event)) {
            added.push_back(event);
        } else if (const auto undone = std::ranges::find(added, event.subject, &Event::subject);
                   undone != added.end()) {
            added.erase(undone);
        }
    }

    // After its frame, in which something may still clean up.
    void judge_rejections() {
        for (const Event& rejection : std::exchange(rejections_, {})) {
            for (Event added : added_.touch(rejection.activation, rejection.time)) {
                if (held(added.machine, added.actor, field::tag(added)) == nullptr) {
                    continue;
                }
                added.time = rejection.time;
                findings.add(loose_tag, added, added.subject, [&] {
                    return fmt::format("{} was rejected, but its loose tag {} stays",
                                       subject_name(rejection), subject_name(added));
                });
            }
        }
    }

    void judge_refusal(Event refusal) {
        const auto reason = field::refusal(refusal);
        if (!has_tag_at_fault(reason)) {
            return;
        }
        const auto tag = field::tag_at_fault(refusal);
        const Event* on_server = held(MachineId::server, refusal.actor, tag);
        const Event* on_owner = held(refusal.key.issuer, refusal.actor, tag);
        const bool is_missing = reason == Refusal::tags_missing;
        const Event* culprit = is_missing ? on_owner : on_server;
        if (culprit == nullptr || (!is_missing && on_owner != nullptr)) {
            return;
        }
        refusal.line = culprit->line;
        findings.add(loose_tag, refusal, culprit->subject, [&] {
            return fmt::format(
                "the server refused {}, which the owner allowed, because only the {} "
                "has the loose tag {}",
                subject_name(refusal), is_missing ? "owner" : "server", subject_name(*culprit));
        });
    }

    // A loose tag at or under that one, or null.
    const Event* held(MachineId machine, ActorId actor, TagId query) {
        for (const auto& [tag, change] : counts_[{machine, actor}]) {
            if (change.value > 0 && definitions.tag_matches(tag, query)) {
                return &change;
            }
        }
        return nullptr;
    }

    std::map<std::pair<MachineId, ActorId>, Counts> counts_;
    RecentActivations<std::vector<Event>> added_; // On a client, and not yet removed.
    std::vector<Event> rejections_;
};

} // namespace

CheckEntry checks::describe_loose_tag(std::vector<FindingKindInfo>& kinds) {
    kinds.push_back(
        {.kind = loose_tag,
         .name = "loose-tag",
         .severity = Severity::error,
         .seen_on = SeenOn::any_machine,
         .meaning = "A loose tag outlived the rejection of the ability that added it, or made the "
                    "server refuse what the owner allowed.",
         .cure = "use owns_tags or an effect's grants_tags, or let the server add a replicated tag",
         .in_unreal = "Use ActivationOwnedTags or a gameplay effect. For a tag of the server's, "
                      "use AddReplicatedLooseGameplayTag.",
         .needs = {.events = {{{loose_tag_changed}}}}});
    return {make_check<LooseTagCheck>, {loose_tag_changed, ability_rejected, ability_refused}};
}

} // namespace laglab::sim
