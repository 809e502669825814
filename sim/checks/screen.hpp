#pragma once

#include "sim/checks/attribute_grid.hpp"

#include <cmath>
#include <utility>

namespace laglab::sim {

// The attributes that clients show. A value that changes and changes back within a frame is never
// seen, so this sums each frame's changes by their cause.
class Screen {
public:
    struct Change {
        Event event{}; // The last that deleted a prediction, or else the last.
        float before = 0;
        float after = 0;
        float by_news = 0;     // From the server.
        float by_deletion = 0; // Of predictions, by rejection or catch-up.
    };

    // Calls `show` for each attribute that changed in a frame, once that frame is over.
    template <class Show>
    void on_event(const Event& event, Show show) {
        if (!open_.empty() && event.time > open_.front().event.time) {
            flush(show);
        }
        if (event.kind == EventKind::attribute_changed && event.machine != MachineId::server) {
            add(event);
        }
    }

    template <class Show>
    void flush(Show show) {
        for (const Change& change : open_) {
            show(change);
        }
        open_.clear();
    }

    static bool is_nothing(float size) { return std::abs(size) <= 0.001F; }

private:
    struct Value {
        float shown = 0;
        Time changed{-1};
        std::size_t position = 0; // In `open_`, if it changed in this frame.
    };

    void add(const Event& event) {
        Value& value = values_[event];
        const float before = std::exchange(value.shown, event.value);
        if (event.cause == Cause::initial) {
            return;
        }
        if (std::exchange(value.changed, event.time) != event.time ||
            value.position >= open_.size()) {
            value.position = open_.size();
            open_.push_back({event, before});
        }
        Change& change = open_[value.position];
        change.after = event.value;
        if (event.cause == Cause::rejection || event.cause == Cause::catch_up) {
            change.event = event;
            change.by_deletion += event.value - before;
        } else if (event.cause == Cause::replicated) {
            change.by_news += event.value - before;
        }
    }

    AttributeGrid<Value> values_;
    std::vector<Change> open_;
};

} // namespace laglab::sim
