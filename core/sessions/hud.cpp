#include "core/sessions/hud.hpp"

namespace laglab::core {

void Hud::open(const Actor& player) {
    for (std::uint16_t index = 0; const WidgetDefinition& definition : machine_.definitions.hud) {
        Widget& widget = widgets_.emplace_back(Widget{player, WidgetId{index++}});
        if (definition.remaining) {
            show(widget, 0, Cause::initial);
            continue;
        }
        bind(widget, Cause::initial);
        if (definition.rebinds) {
            listeners_.add_for_avatar(player.id, [this, &widget] { bind(widget, Cause::local); });
        }
    }
}

void Hud::end_frame() {
    for (Widget& widget : widgets_) {
        const std::optional<TagId> tag = machine_.definitions.hud[widget.id].remaining;
        if (!tag || machine_.timers.is_stopped()) {
            continue;
        }
        const Duration left = time_remaining(machine_, widget.player, *tag);
        // As in Unreal, -1 stands for no end.
        show(widget, left == forever ? -1 : std::chrono::duration<float>(left).count(),
             Cause::local);
        if (left > Duration{0} && left != forever) {
            next_frame_ = machine_.timers.start(machine_.now + Duration{1}, [] {});
        }
    }
}

void Hud::bind(Widget& widget, Cause cause) {
    const WidgetDefinition& definition = machine_.definitions.hud[widget.id];
    listeners_.remove(widget.binding);
    widget.binding = listeners_.add(
        widget.player.id, definition.attribute,
        [this, &widget](const AttributeChange& change) {
            show(widget, change.after, Cause::local);
        },
        definition.line);
    show(widget, widget.player.attribute(definition.attribute), cause);
}

void Hud::show(Widget& widget, float value, Cause cause) const {
    if (std::exchange(widget.shown, value) != value) {
        machine_.emit({.cause = cause, .line = machine_.definitions.hud[widget.id].line},
                      EventKind::hud_changed, widget.player.id, widget.id, value);
    }
}

} // namespace laglab::core
