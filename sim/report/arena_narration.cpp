#include "sim/report/arena_narration.hpp"

#include "sim/base/text/units.hpp"

#include <fmt/format.h>

namespace laglab::sim {
namespace {

std::string_view explain(HitFault fault) {
    switch (fault) {
    case HitFault::fire_rate: return "the shots come too fast";
    case HitFault::pellet_count: return "the shot has too many pellets";
    case HitFault::origin: return "the shooter was not where the shot came from";
    case HitFault::dead: return "the target is dead or gone";
    case HitFault::range: return "it is out of range";
    case HitFault::missed: return "the server's own trace misses";
    case HitFault::line_of_sight: break;
    }
    return "a wall is in the way";
}

} // namespace

std::string narrate_arena(const Scenario& scenario, const Event& event) {
    const Definitions& definitions = scenario.definitions;
    const std::string& actor = definitions.actors[event.actor].name;
    const auto other = [&] { return definitions.actors[static_cast<ActorId>(event.related)].name; };
    const auto weapon = [&] { return definitions.weapons[WeaponId{event.subject}].name; };
    const auto projectile = [&] {
        const bool is_own_copy = event.related == 0 && event.kind != EventKind::projectile_hit &&
                                 event.kind != EventKind::projectiles_changed;
        return fmt::format("{}'s {}{}", actor,
                           definitions.projectiles[ProjectileId{event.subject}].name,
                           is_own_copy ? ", on this client alone," : "");
    };
    switch (event.kind) {
    case EventKind::position_changed:
        return fmt::format("{} is at {} = {:.0f}", actor, std::string_view("xyz").at(event.subject),
                           event.value);
    case EventKind::position_corrected:
        return fmt::format("is CORRECTED by {:.1f} cm", event.value);
    case EventKind::shot_fired:
        return fmt::format("{} fires {}, with a spread of {:.1f} degrees", actor, weapon(),
                           event.value);
    case EventKind::marker_shown: return "shows a hit marker on " + other();
    case EventKind::marker_confirmed: return "confirms the hit marker on " + other();
    case EventKind::marker_dropped: return "DROPS the hit marker on " + other();
    case EventKind::hit_accepted:
        return fmt::format("counts {}'s hit on {}, worth {}", actor, other(),
                           format_number(event.value));
    case EventKind::hit_replaced:
        return fmt::format("counts {}'s hit on {} as a miss: {}", actor, other(),
                           explain(static_cast<HitFault>(event.reason)));
    case EventKind::swing_hit:
        return fmt::format("{}'s {} hits {}", actor,
                           definitions.montages[MontageId{event.subject}].name, other());
    case EventKind::projectile_spawned: return projectile() + " appears";
    case EventKind::projectile_gone: return projectile() + " is gone";
    case EventKind::projectile_hit: return fmt::format("{} hits {}", projectile(), other());
    case EventKind::projectiles_changed:
        return fmt::format("shows {} of {}", event.value, projectile());
    case EventKind::died:
        return actor +
               (event.related == index_of(event.actor) ? " dies" : " is killed by " + other());
    case EventKind::respawned: return actor + " respawns";
    case EventKind::hud_changed:
        return fmt::format("{} shows {}", definitions.hud[WidgetId{event.subject}].name,
                           format_number(event.value));
    default:
        return fmt::format("a listener for {} stays with the dead avatar",
                           definitions.attributes[AttributeId{event.subject}].name);
    }
}

} // namespace laglab::sim
