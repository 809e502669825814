// Compares the owner's run of an activation with the server's.
#include "embedded/check_list.hpp"
#include "sim/base/text/words.hpp"

#include <fmt/format.h>

namespace laglab::sim {
namespace {

constexpr FindingKind double_commit{9};
constexpr FindingKind cut_short{17};

// The owner's run of one activation, and the server's.
struct Twins {
    struct Run {
        bool has_started = false;
        std::optional<Event> end{};
        std::uint32_t commits = 0;
    };

    Run owner{};
    Run server{};
    std::set<SourceLine> owners_lines{}; // Where it has committed, or tried to.
    std::optional<Event> last_commit{};  // The server's.
    bool last_took_time = false;         // It came in a later frame than the one before it.
    // The server has gone on through a loop that the owner was in too, and has done no more.
    bool only_ran_on = true;
};

class TwinRunCheck final : public Check {
public:
    using Check::Check;

    void on_event(const Event& event) override {
        if (!event.activation || !has_twins(event)) {
            return;
        }
        const bool is_server = event.machine == MachineId::server;
        if (event.kind == EventKind::ability_activated) {
            Twins& twins = running_[event.activation];
            (is_server ? twins.server : twins.owner) = {true};
        }
        const auto found = running_.find(event.activation);
        if (found == running_.end()) {
            return;
        }
        Twins& twins = found->second;
        if (event.kind == EventKind::ability_ended || event.kind == EventKind::ability_cancelled) {
            (is_server ? twins.server : twins.owner).end = event;
        } else if (event.kind == EventKind::ability_committed && is_server) {
            on_servers_commit(twins, event);
        } else if (!is_server && (event.kind == EventKind::ability_committed ||
                                  event.kind == EventKind::commit_failed)) {
            ++twins.owner.commits;
            twins.owners_lines.insert(event.line);
        }
        if (event.kind == EventKind::ability_rejected || (twins.owner.end && twins.server.end)) {
            judge(twins);
            running_.erase(found);
        }
    }

    void finish() override {
        for (const auto& [activation, twins] : running_) {
            judge(twins);
        }
    }

private:
    [[nodiscard]] bool has_twins(const Event& event) const {
        const ExecutionPolicy policy = definitions.abilities[field::ability(event)].policy;
        return definitions.actors[event.actor].owner != MachineId::server &&
               (policy == ExecutionPolicy::local_predicted ||
                policy == ExecutionPolicy::server_initiated);
    }

    static void on_servers_commit(Twins& twins, const Event& event) {
        if (++twins.server.commits > twins.owner.commits && twins.last_commit) {
            twins.only_ran_on &=
                event.time > twins.last_commit->time &&
                (event.line == twins.last_commit->line || twins.owners_lines.contains(event.line));
        }
        twins.last_took_time = twins.last_commit && event.time > twins.last_commit->time;
        twins.last_commit = event;
    }

    // The server has only got further than its owner, who would have committed there too.
    static bool is_a_race(const Twins& twins, const Event& commit) {
        const std::optional<Event>& end = twins.owner.end;
        const bool was_stopped =
            !end || end->kind == EventKind::ability_cancelled || end->cause != Cause::local;
        const bool fell_short =
            end ? field::waits(*end) < field::waits(commit) : twins.last_took_time;
        return (was_stopped && fell_short) ||
               (twins.only_ran_on && twins.owners_lines.contains(commit.line));
    }

    void judge(const Twins& twins) {
        if (twins.last_commit && twins.owner.has_started && twins.server.commits > 1 &&
            twins.server.commits > twins.owner.commits && !is_a_race(twins, *twins.last_commit)) {
            const Event& commit = *twins.last_commit;
            findings.add(double_commit, commit, commit.subject, [&] {
                return fmt::format(
                    "one activation of {} committed {} on the server, but {} on its owner",
                    subject_name(commit), counted(twins.server.commits, "time"),
                    counted(twins.owner.commits, "time"));
            });
        }
        if (twins.server.end && twins.owner.end) {
            const Event& end = *twins.server.end;
            if (end.kind == EventKind::ability_ended && end.cause == Cause::replicated &&
                field::waits(*twins.owner.end) > field::waits(end) &&
                end.time <= scenario.duration) {
                findings.add(cut_short, end, end.subject, [&] {
                    return fmt::format(
                        "the owner's end stopped {} in this wait, so the server never "
                        "ran what the owner ran after it",
                        subject_name(end));
                });
            }
        }
    }

    std::map<ActivationId, Twins> running_;
};

} // namespace

CheckEntry checks::describe_twin_runs(std::vector<FindingKindInfo>& kinds) {
    using enum EventKind;
    kinds.push_back({.kind = double_commit,
                     .name = "double-commit",
                     .severity = Severity::error,
                     .seen_on = SeenOn::server,
                     .meaning = "One activation committed more than once on the server, and more "
                                "often than on its owner.",
                     .cure = "commit once, at a line that both machines run",
                     .in_unreal = "Call CommitAbility once, on the path that both machines take. A "
                                  "custom server RPC must not commit again.",
                     .needs = {.events = {{{ability_committed}, EventDetail::activation},
                                          {{ability_activated}, EventDetail::activation}},
                               .logs = LogsNeeded::both_sides}});
    kinds.push_back({.kind = cut_short,
                     .name = "cut-short",
                     .severity = Severity::warning,
                     .seen_on = SeenOn::server,
                     .meaning = "The owner's end stopped the server's run in a wait, and the "
                                "owner's script had made a call after that wait.",
                     .cure = "give the ability respect_client_end: false, or leave time between "
                             "that call and the end",
                     .in_unreal = "Clear bServerRespectsRemoteAbilityCancellation on the ability, "
                                  "so that the server finishes its own run.",
                     .fixes = {Fix::graceful_end},
                     .needs = {.events = {{{ability_ended}, EventDetail::related},
                                          {{ability_activated}, EventDetail::activation}},
                               .logs = LogsNeeded::both_sides}});
    return {make_check<TwinRunCheck>,
            {ability_activated, ability_committed, commit_failed, ability_rejected, ability_ended,
             ability_cancelled}};
}

} // namespace laglab::sim
