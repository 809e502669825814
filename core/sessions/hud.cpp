#include "core/sessions/hud.hpp"

namespace laglab::core {
namespace {

// It lives for as long as one of its listeners does.
class Widget : public std::enable_shared_from_this<Widget> {
public:
    Widget(const Machine& machine, Listeners& listeners, const Actor& player, WidgetId id)
        : machine_(machine), listeners_(listeners), player_(player), id_(id),
          definition_(machine.definitions.hud[id]) {}

    void bind(Cause cause) {
        listeners_.remove(binding_);
        binding_ = listeners_.add(
            player_.id, definition_.attribute,
            [self = shared_from_this()](const AttributeChange& change) {
                self->show(change.after, Cause::local);
            },
            definition_.line);
        show(player_.attribute(definition_.attribute), cause);
    }

private:
    void show(float value, Cause cause) {
        if (std::exchange(shown_, value) != value) {
            machine_.emit({.cause = cause, .line = definition_.line}, EventKind::hud_changed,
                          player_.id, id_, value);
        }
    }

    const Machine& machine_;
    Listeners& listeners_;
    const Actor& player_;
    WidgetId id_;
    const WidgetDefinition& definition_;
    ListenerId binding_{};
    std::optional<float> shown_;
};

} // namespace

void open_hud(const Machine& machine, Listeners& listeners, const Actor& player) {
    for (std::size_t index = 0; index < machine.definitions.hud.size(); ++index) {
        const auto id = static_cast<WidgetId>(index);
        const auto widget = std::make_shared<Widget>(machine, listeners, player, id);
        widget->bind(Cause::initial);
        if (machine.definitions.hud[id].rebinds) {
            listeners.add_for_avatar(player.id, [widget] { widget->bind(Cause::local); });
        }
    }
}

} // namespace laglab::core
