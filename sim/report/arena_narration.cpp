#include "sim/report/arena_narration.hpp"

#include "sim/base/text/units.hpp"
#include "sim/model/event_table.hpp"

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
    const std::string subject = subject_name(scenario, event);
    const auto other = [&] { return definitions.actors[field::target(event)].name; };
    const auto projectile = [&] {
        const bool is_own_copy =
            has_field(event, field::serial) && field::serial(event) == Serial::none;
        return fmt::format("{}'s {}{}", actor, subject,
                           is_own_copy ? ", on this client alone," : "");
    };
    switch (event.kind) {
    case EventKind::position_changed:
        return fmt::format("{} is at {} = {:.0f}", actor, subject, event.value);
    case EventKind::position_corrected:
        return fmt::format("is CORRECTED by {:.1f} cm", event.value);
    case EventKind::shot_fired:
        return fmt::format("{} fires {}, with a spread of {:.1f} degrees", actor, subject,
                           event.value);
    case EventKind::marker_shown: return "shows a hit marker on " + other();
    case EventKind::marker_confirmed: return "confirms the hit marker on " + other();
    case EventKind::marker_dropped: return "DROPS the hit marker on " + other();
    case EventKind::hit_accepted:
        return fmt::format("counts {}'s hit on {}, worth {}", actor, other(),
                           format_number(event.value));
    case EventKind::hit_replaced:
        return fmt::format("counts {}'s hit on {} as a miss: {}", actor, other(),
                           explain(field::hit_fault(event)));
    case EventKind::swing_hit: return fmt::format("{}'s {} hits {}", actor, subject, other());
    case EventKind::projectile_spawned: return projectile() + " appears";
    case EventKind::projectile_gone: return projectile() + " is gone";
    case EventKind::projectile_hit: return fmt::format("{} hits {}", projectile(), other());
    case EventKind::projectiles_changed:
        return fmt::format("shows {} of {}", event.value, projectile());
    case EventKind::died:
        return actor + (field::killer(event) == event.actor
                            ? " dies"
                            : " is killed by " + definitions.actors[field::killer(event)].name);
    case EventKind::respawned: return actor + " respawns";
    case EventKind::hud_changed:
        return fmt::format("{} shows {}", subject, format_number(event.value));
    case EventKind::binding_stale:
        return fmt::format("a listener for {} stays with the dead avatar", subject);
    default: return "";
    }
}

} // namespace laglab::sim
