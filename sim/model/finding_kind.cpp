#include "sim/model/finding_kind.hpp"

#include <array>

namespace laglab::sim {
namespace {

constexpr auto kinds = std::to_array<FindingKindInfo>({
    {"diverged", Severity::error, SeenOn::any_client,
     "At the end, a client differs from the server in something that is replicated to it.",
     "replicate the attribute with notify_always, and change replicated state only on the "
     "server",
     "Declare each attribute with REPNOTIFY_Always, and call GAMEPLAYATTRIBUTE_REPNOTIFY in "
     "its OnRep."},
    {"leaked-prediction", Severity::error, SeenOn::any_client,
     "At the end, a key is still pending, or an effect has outlived its key.",
     "make sure that every key which the client opens reaches the server",
     "Look for a prediction window whose key is never sent in an RPC, or an RPC that opens no "
     "window with it on the server."},
    {"double-cue", Severity::error, SeenOn::any_client,
     "A client showed one playing twice: usually its own prediction, and then a copy that the "
     "server made outside that window.",
     "play it in the same window on both machines",
     "Execute the cue in the same scoped prediction window on both sides. After a timer, put a"
     " WaitNetSync with OnlyServerWait first."},
    {"unsettled", Severity::error, SeenOn::any_client,
     "Traffic had not drained 10 s after gameplay stopped, or a connection closed. That client"
     " is not checked further.",
     "send fewer reliable messages, or give the link more room",
     "Look for reliable RPCs that are sent in every frame. A full reliable buffer closes the "
     "connection."},
    {"outside-window",
     Severity::warning,
     SeenOn::any_client,
     "A client committed, applied an effect or played a cue with no window open, so nothing "
     "was predicted.",
     "to predict it, await(net_sync()) first",
     "Put a WaitNetSync with OnlyServerWait before it, or do it before the first task that "
     "waits.",
     {Fix::timer_windows}},
    {"stale-key",
     Severity::warning,
     SeenOn::any_client,
     "A key lost its slot in the ring of 32 before the client saw it. Stock GAS keeps that "
     "prediction until a key over 128 later catches up.",
     "open fewer than 32 keys between two updates: batch the ability, or raise the actor's "
     "update_rate",
     "Batch the ability's RPCs, or raise NetUpdateFrequency on the actor that holds the "
     "ability system.",
     {Fix::atomic_reconcile}},
    {"missing-magnitude", Severity::warning, SeenOn::any_machine,
     "An effect was applied without one of its set-by-caller values, which then counts as 0.",
     "pass a value under set_by_caller",
     "Call SetSetByCallerMagnitude on the spec before it is applied, on both machines."},
    {"double-spawn",
     Severity::error,
     SeenOn::any_client,
     "A client saw one projectile twice: its own, and the server's.",
     "spawn it only if is_server()",
     "Spawn replicated actors only with authority, as the SpawnActor task does. For a local "
     "copy, hide the server's from its owner.",
     {Fix::predicted_projectiles}},
    {"stale-binding", Severity::error, SeenOn::any_machine,
     "A listener stayed on an avatar that died, and hears no more.",
     "bind it again when the avatar changes, or keep the ability system on the player",
     "Bind again in OnPossessedPawnChanged or OnRep_Pawn, or put the ability system on the "
     "PlayerState."},
    {"double-commit", Severity::error, SeenOn::server,
     "One activation committed more than once on the server, and more often than on its owner.",
     "commit once, at a line that both machines run",
     "Call CommitAbility once, on the path that both machines take. A custom server RPC must "
     "not commit again."},
    {"loose-tag", Severity::error, SeenOn::any_machine,
     "A loose tag outlived the rejection of the ability that added it, or made the server "
     "refuse what the owner allowed.",
     "use owns_tags or an effect's grants_tags, or let the server add a replicated tag",
     "Use ActivationOwnedTags or a gameplay effect. For a tag of the server's, use "
     "AddReplicatedLooseGameplayTag."},
    {"orphaned-chain",
     Severity::error,
     SeenOn::any_machine,
     "An ability stood, although the one that started it was rejected.",
     "make it require a tag that the first one grants",
     "Give the second ability an ActivationRequiredTag that the first one grants. The server "
     "knows of no chains.",
     {Fix::chain_rejection}},
    {"stuck-ability",
     Severity::error,
     SeenOn::any_machine,
     "At the end, an ability is still running on one machine with nothing left to end it.",
     "await a delay beside it as a time limit, or let the other machine's end count",
     "Add a time limit to the wait, and make sure that each path reaches EndAbility. Check "
     "bServerRespectsRemoteAbilityCancellation.",
     {Fix::wait_timeouts}},
    {"stuck-cue", Severity::error, SeenOn::any_machine,
     "At the end, a cue is still playing although its effect has gone.",
     "give the cue hold_removal: true, or no load_time",
     "Preload the cue's assets, or hold its removal until OnActive has run."},
    {"client-authority", Severity::error, SeenOn::any_client,
     "A client set a base value, granted an ability or did something else that only the server"
     " may.",
     "do it only if is_server()",
     "Guard it with HasAuthority, or make the change with a gameplay effect."},
    {"one-sided-window", Severity::warning, SeenOn::any_client,
     "A client predicted something that the server, without rejecting it, never repeated under"
     " that key.",
     "do the same on both machines, in the same window",
     "Look for a branch on IsLocallyControlled, a failed CommitAbility, or a server timer "
     "between the window and the effect."},
    {"unpredicted",
     Severity::warning,
     SeenOn::any_client,
     "A client ran into a periodic effect, a removal or an execution on itself, which waits "
     "for the server.",
     "if the delay matters, use a plain modifier, or inhibit the effect with an owned tag; if "
     "not, do it only if is_server()",
     "GAS predicts none of the three. Use modifiers for what must show at once, and ongoing "
     "tag requirements in place of a removal.",
     {Fix::predicted_removal, Fix::predicted_periodic}},
    {"cut-short",
     Severity::warning,
     SeenOn::server,
     "The owner's end stopped the server's run in a wait, and the owner's script had made a "
     "call after that wait.",
     "give the ability respect_client_end: false, or leave time between that call and the end",
     "Clear bServerRespectsRemoteAbilityCancellation on the ability, so that the server "
     "finishes its own run.",
     {Fix::graceful_end}},
    {"lost-cue", Severity::warning, SeenOn::any_client,
     "The owner never saw a cue, because the server's multicast bore the owner's key.",
     "play it on both machines, or on the server outside the window",
     "Execute the cue on the owner too, or on the server inside a scoped window with an empty "
     "prediction key."},
    {"flicker",
     Severity::warning,
     SeenOn::any_client,
     "A prediction that the server confirmed still made a value jump on screen, because its "
     "state and its key arrived apart.",
     "smooth the bar, or predict only what the server does to the owner as the key arrives",
     "Interpolate the widget, or switch off PredictTargetGameplayEffects.",
     {Fix::atomic_reconcile}},
    {"cooldown-lag",
     Severity::warning,
     SeenOn::any_client,
     "A use was refused after the cooldown had run its time, because its end waits for the "
     "server.",
     "pace the ability with a delay in its script, and keep cooldowns for long waits",
     "Keep the fire rate in bookkeeping of your own, as Lyra does with a timer in the ability,"
     " and not in a cooldown effect.",
     {Fix::cooldown_reconciliation}},
});

static_assert(kinds.size() == index_of(FindingKind::cooldown_lag) + 1U);

} // namespace

std::span<const FindingKindInfo> finding_kinds() {
    return kinds;
}

} // namespace laglab::sim
