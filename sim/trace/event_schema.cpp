// The words here are part of the trace format. They must not change.
#include "sim/trace/event_schema.hpp"

#include "sim/model/expectation.hpp"

#include <laglab/net/packet_contents.hpp>

#include <algorithm>
#include <map>

namespace laglab::sim {
namespace {

constexpr auto schemas = [] {
    using enum FieldType;
    return std::to_array<EventSchema>({
        {EventKind::input_pressed, "input-pressed", ability},
        {EventKind::input_released, "input-released", ability},
        {EventKind::ability_activated, "ability-activated", ability},
        {EventKind::ability_refused, "ability-refused", ability, by_reason, refusal},
        {EventKind::ability_confirmed, "ability-confirmed", ability},
        {EventKind::ability_rejected, "ability-rejected", ability},
        {EventKind::ability_committed, "ability-committed", ability},
        {EventKind::commit_failed, "commit-failed", ability, by_reason, refusal},
        {EventKind::ability_ended, "ability-ended", ability},
        {EventKind::ability_cancelled, "ability-cancelled", ability},
        {EventKind::ability_granted, "ability-granted", ability},
        {EventKind::ability_revoked, "ability-revoked", ability},
        {EventKind::end_ignored, "end-ignored", ability},
        {EventKind::misconduct_refused, "misconduct-refused", misconduct},
        {EventKind::cheat_started, "cheat-started"},
        {EventKind::ability_chained, "ability-chained", ability},
        {EventKind::key_opened, "key-opened"},
        {EventKind::key_processed, "key-processed"},
        {EventKind::key_caught_up, "key-caught-up"},
        {EventKind::key_rejected, "key-rejected"},
        {EventKind::key_swept, "key-swept"},
        {EventKind::effect_applied, "effect-applied", effect},
        {EventKind::effect_blocked, "effect-blocked", effect, number, blocked},
        {EventKind::effect_inhibited, "effect-inhibited", effect},
        {EventKind::effect_resumed, "effect-resumed", effect},
        {EventKind::effect_changed, "effect-changed", effect},
        {EventKind::magnitude_missing, "magnitude-missing", effect, tag},
        {EventKind::not_predicted, "not-predicted", by_reason, number, unpredicted},
        {EventKind::attribute_changed, "attribute-changed", attribute},
        {EventKind::tag_changed, "tag-changed", tag},
        {EventKind::event_sent, "event-sent", tag},
        {EventKind::logged_in, "logged-in"},
        {EventKind::logged_out, "logged-out"},
        {EventKind::loose_tag_changed, "loose-tag-changed", tag},
        {EventKind::cue_added, "cue-added", tag},
        {EventKind::cue_executed, "cue-executed", tag},
        {EventKind::cue_removed, "cue-removed", tag},
        {EventKind::cue_on_active, "cue-on-active", tag},
        {EventKind::cue_skipped, "cue-skipped", tag},
        {EventKind::cue_dropped, "cue-dropped", tag},
        {EventKind::montage_started, "montage-started", montage},
        {EventKind::montage_completed, "montage-completed", montage},
        {EventKind::montage_interrupted, "montage-interrupted", montage},
        {EventKind::montage_section, "montage-section", montage},
        {EventKind::montage_snapped, "montage-snapped", montage},
        {EventKind::packet_sent, "packet-sent", machine},
        {EventKind::packet_lost, "packet-lost", machine, loss},
        {EventKind::packet_refused, "packet-refused", machine},
        {EventKind::message_refused, "message-refused", machine},
        {EventKind::disconnected, "disconnected", machine, number, close},
        {EventKind::connected, "connected", machine},
        {EventKind::packet_duplicated, "packet-duplicated", machine},
        {EventKind::packet_carried, "packet-carried", machine, ability_or_none, message},
        {EventKind::packet_received, "packet-received", machine},
        {EventKind::link_changed, "link-changed", machine},
        {EventKind::fault_matched, "fault-matched", machine},
        {EventKind::machine_frozen, "machine-frozen"},
        {EventKind::fell_behind, "fell-behind", machine},
        {EventKind::final_attribute, "final-attribute", attribute},
        {EventKind::final_base, "final-base", attribute},
        {EventKind::final_tag, "final-tag", tag},
        {EventKind::final_effect, "final-effect", effect},
        {EventKind::final_cue, "final-cue", tag},
        {EventKind::final_montage, "final-montage", montage},
        {EventKind::final_ability, "final-ability", ability},
        {EventKind::final_key, "final-key"},
        {EventKind::final_prediction, "final-prediction", effect},
        {EventKind::final_traffic, "final-traffic", machine},
        {EventKind::final_offline, "final-offline"},
        {EventKind::final_position, "final-position", axis},
        {EventKind::final_avatar, "final-avatar"},
        {EventKind::final_projectile, "final-projectile", projectile},
        {EventKind::final_activation, "final-activation", ability, number, waiting},
        {EventKind::position_changed, "position-changed", axis},
        {EventKind::position_corrected, "position-corrected"},
        {EventKind::shot_fired, "shot-fired", weapon},
        {EventKind::marker_shown, "marker-shown", weapon, actor},
        {EventKind::marker_confirmed, "marker-confirmed", weapon, actor},
        {EventKind::marker_dropped, "marker-dropped", weapon, actor},
        {EventKind::hit_accepted, "hit-accepted", weapon, actor},
        {EventKind::hit_replaced, "hit-replaced", weapon, actor, hit_fault},
        {EventKind::swing_hit, "swing-hit", montage, actor},
        {EventKind::projectile_spawned, "projectile-spawned", projectile},
        {EventKind::projectile_gone, "projectile-gone", projectile},
        {EventKind::projectile_hit, "projectile-hit", projectile, actor},
        {EventKind::projectiles_changed, "projectiles-changed", projectile},
        {EventKind::died, "died", number, actor},
        {EventKind::respawned, "respawned"},
        {EventKind::hud_changed, "hud-changed", widget},
        {EventKind::binding_stale, "binding-stale", attribute},
    });
}();

static_assert(std::ranges::is_sorted(schemas, {}, &EventSchema::kind));

} // namespace

std::span<const EventSchema> event_schemas() {
    return schemas;
}

const EventSchema& schema_of(EventKind kind) {
    const auto* const found = std::ranges::lower_bound(schemas, kind, {}, &EventSchema::kind);
    if (found == schemas.end() || found->kind != kind) {
        throw std::logic_error("a kind of event has no name in the trace format");
    }
    return *found;
}

FieldType field_type_in(const Event& event, FieldType field_type) {
    if (field_type != FieldType::by_reason) {
        return field_type;
    }
    if (event.kind == EventKind::not_predicted) {
        switch (static_cast<Unpredicted>(event.reason)) {
        case Unpredicted::commit_outside_window: return FieldType::ability;
        case Unpredicted::cue_outside_window: return FieldType::tag;
        case Unpredicted::authority: return FieldType::actor;
        default: return FieldType::effect;
        }
    }
    switch (static_cast<Refusal>(event.reason)) {
    case Refusal::cost: return FieldType::attribute;
    case Refusal::cooldown:
    case Refusal::tags_blocked:
    case Refusal::tags_missing: return FieldType::tag;
    default: return FieldType::number;
    }
}

const Words& words_of(FieldType field_type) {
    const auto all = [](const auto& names) { return Words(names.begin(), names.end()); };
    static const Words none;
    static const std::map<FieldType, Words> words{
        {FieldType::axis, {"x", "y", "z"}},
        {FieldType::misconduct, all(misconduct_names)},
        {FieldType::refusal, all(refusal_names)},
        {FieldType::hit_fault, all(hit_fault_names)},
        {FieldType::message, all(net::message_kind_names)},
        {FieldType::blocked, {"offline", "immune", "tags", "overflow"}},
        {FieldType::waiting, {"time", "input", "state", "event", "peer"}},
        {FieldType::loss, {"chance", "outage", "queue-full", "corrupted", "forced"}},
        {FieldType::unpredicted,
         {"commit-outside-window", "effect-outside-window", "cue-outside-window", "periodic-effect",
          "removal", "execution", "effect-on-target", "authority"}},
        {FieldType::close,
         {"left", "vanished", "replaced", "hung-up", "timed-out", "flooded", "too-many-activations",
          "reliable-overflow", "message-too-large", "bad-message"}},
        {FieldType::cause,
         {"local", "initial", "predicted", "replicated", "rejection", "catch-up", "timer"}},
    };
    const auto found = words.find(field_type);
    return found != words.end() ? found->second : none;
}

bool has_actor(const Event& event) {
    if (event.kind == EventKind::packet_carried) {
        return event.reason != index_of(net::MessageKind::login);
    }
    return group_of(event.kind) != EventGroup::traffic && event.kind != EventKind::final_traffic &&
           event.kind != EventKind::final_offline;
}

} // namespace laglab::sim
