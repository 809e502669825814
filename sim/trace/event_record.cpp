// The words here are part of the trace format. They must not change.
#include "sim/trace/event_record.hpp"

#include "sim/text/units.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace laglab::sim {
namespace {

// What one of an event's numbers stands for.
enum class Sense : std::uint8_t {
    number,
    by_reason,
    machine,
    actor,
    ability,
    ability_or_none,
    attribute,
    effect,
    tag,
    montage,
    weapon,
    projectile,
    widget,
    axis,
    misconduct,
    refusal,
    blocked,
    unpredicted,
    hit_fault,
    waiting,
    message,
    loss,
    close,
    cause,
};

struct Schema {
    EventKind kind;
    std::string_view name;
    Sense subject = Sense::number;
    Sense related = Sense::number;
    Sense reason = Sense::number;
};

constexpr auto schemas = [] {
    using enum Sense;
    return std::to_array<Schema>({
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

static_assert(std::ranges::is_sorted(schemas, {}, &Schema::kind));

const Schema& schema_of(EventKind kind) {
    const auto* const found = std::ranges::lower_bound(schemas, kind, {}, &Schema::kind);
    if (found == schemas.end() || found->kind != kind) {
        throw std::logic_error("a kind of event has no name in the trace format");
    }
    return *found;
}

std::string_view word_at(std::size_t position, std::initializer_list<std::string_view> words) {
    return position < words.size() ? words.begin()[position] : "unknown";
}

std::string_view word_for(const Scenario& scenario, Sense sense, std::uint16_t id) {
    const Definitions& definitions = scenario.definitions;
    switch (sense) {
    case Sense::machine: return scenario.name_of(MachineId{id});
    case Sense::actor: return definitions.actors[ActorId{id}].name;
    case Sense::ability: return definitions.abilities[AbilityId{id}].name;
    case Sense::ability_or_none: return definitions.abilities[static_cast<AbilityId>(id - 1)].name;
    case Sense::attribute: return definitions.attributes[AttributeId{id}].name;
    case Sense::effect: return definitions.effects[EffectId{id}].name;
    case Sense::tag: return definitions.tags[TagId{id}].name;
    case Sense::montage: return definitions.montages[MontageId{id}].name;
    case Sense::weapon: return definitions.weapons[WeaponId{id}].name;
    case Sense::projectile: return definitions.projectiles[ProjectileId{id}].name;
    case Sense::widget: return definitions.hud[WidgetId{id}].name;
    case Sense::axis: return word_at(id, {"x", "y", "z"});
    case Sense::misconduct: return misconduct_names.at(id);
    case Sense::refusal: return refusal_names.at(id);
    case Sense::hit_fault: return hit_fault_names.at(id);
    case Sense::message: return net::message_kind_names.at(id);
    case Sense::blocked: return word_at(id, {"offline", "immune", "tags", "overflow"});
    case Sense::waiting: return word_at(id, {"time", "input", "state", "event", "peer"});
    case Sense::loss: return word_at(id, {"chance", "outage", "queue-full", "corrupted", "forced"});
    case Sense::unpredicted:
        return word_at(id, {"commit-outside-window", "effect-outside-window", "cue-outside-window",
                            "periodic-effect", "removal", "execution", "effect-on-target",
                            "authority"});
    case Sense::close:
        return word_at(id, {"left", "vanished", "replaced", "hung-up", "timed-out", "flooded",
                            "too-many-activations", "reliable-overflow", "message-too-large",
                            "bad-message"});
    default:
        return word_at(
            id, {"local", "initial", "predicted", "replicated", "rejection", "catch-up", "timer"});
    }
}

Sense sense_by_reason(const Event& event) {
    if (event.kind == EventKind::not_predicted) {
        switch (static_cast<Unpredicted>(event.reason)) {
        case Unpredicted::commit_outside_window: return Sense::ability;
        case Unpredicted::cue_outside_window: return Sense::tag;
        case Unpredicted::authority: return Sense::actor;
        default: return Sense::effect;
        }
    }
    switch (static_cast<Refusal>(event.reason)) {
    case Refusal::cost: return Sense::attribute;
    case Refusal::cooldown:
    case Refusal::tags_blocked:
    case Refusal::tags_missing: return Sense::tag;
    default: return Sense::number;
    }
}

bool has_actor(const Event& event) {
    if (event.kind == EventKind::packet_carried) {
        return event.reason != index_of(net::MessageKind::login);
    }
    return group_of(event.kind) != EventGroup::traffic && event.kind != EventKind::final_traffic &&
           event.kind != EventKind::final_offline;
}

} // namespace

nlohmann::ordered_json event_record(const Scenario& scenario, const Event& event) {
    const Schema& schema = schema_of(event.kind);
    nlohmann::ordered_json record;
    const auto put = [&](const char* key, Sense sense, std::uint32_t id) {
        sense = sense == Sense::by_reason ? sense_by_reason(event) : sense;
        if (id == 0 &&
            (sense == Sense::number || sense == Sense::ability_or_none || sense == Sense::cause)) {
            return;
        }
        if (sense == Sense::number) {
            record[key] = id;
        } else {
            record[key] = word_for(scenario, sense, static_cast<std::uint16_t>(id));
        }
    };
    record["event"] = schema.name;
    record["time"] = event.time.count();
    put("machine", Sense::machine, index_of(event.machine));
    if (has_actor(event)) {
        put("actor", Sense::actor, index_of(event.actor));
    }
    put("subject", schema.subject, event.subject);
    put("reason", schema.reason, event.reason);
    put("related", schema.related, event.related);
    if (event.value != 0) {
        // By way of its shortest text, so that 0.1 is not written as 0.10000000149.
        record["value"] = parse_quantity(format_number(event.value)).value_or(Quantity{}).number;
    }
    put("cause", Sense::cause, index_of(event.cause));
    const auto machine = [&](MachineId id) {
        return index_of(id) < scenario.machine_count() ? scenario.name_of(id) : "nobody";
    };
    if (event.key) {
        record["key"] =
            nlohmann::ordered_json::array({machine(event.key.issuer), event.key.number});
    }
    if (event.activation) {
        record["activation"] = nlohmann::ordered_json::array(
            {machine(event.activation.starter), event.activation.number});
    }
    if (event.line.line != 0) {
        record["line"] = nlohmann::ordered_json::array(
            {scenario.sources.at(event.line.file)->name, event.line.line});
    }
    return record;
}

} // namespace laglab::sim
