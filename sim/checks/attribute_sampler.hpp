#pragma once

#include <laglab/core/events.hpp>

#include <cmath>
#include <functional>
#include <utility>
#include <vector>

namespace laglab::sim {

// A value for each attribute of each actor on each machine, found by an event about it.
template <class Value>
class AttributeGrid {
public:
    Value& operator[](const Event& event) {
        return grown(grown(on(event.machine), event.subject), index_of(event.actor));
    }

    // By attribute and then by actor, so that the few that change often lie together.
    std::vector<std::vector<Value>>& on(MachineId machine) {
        return grown(values_, index_of(machine));
    }

private:
    template <class Item>
    static Item& grown(std::vector<Item>& items, std::size_t index) {
        if (index >= items.size()) {
            items.resize(index + 1);
        }
        return items[index];
    }

    std::vector<std::vector<std::vector<Value>>> values_;
};

// The attributes that clients show. A value that changes and changes back within a frame is never
// seen, so this sums each frame's changes by their cause.
class AttributeSampler final : public EventSink {
public:
    struct Change {
        Event event{}; // The last that deleted a prediction, or else the last.
        float before = 0;
        float after = 0;
        float by_replication = 0; // From the server.
        float by_deletion = 0;    // Of predictions, by rejection or catch-up.
    };

    // Called for each attribute that changed in a frame, once that frame is over.
    using Watcher = std::function<void(const Change& change)>;

    void add_watcher(Watcher watcher) { watchers_.push_back(std::move(watcher)); }

    // Takes only `attribute_changed`.
    void on_event(const Event& event) override {
        if (event.machine != MachineId::server) {
            add(event);
        }
    }

    // Call before the first event of that time.
    void advance_to(Time now) {
        if (open_.empty() || now <= open_.front().event.time) {
            return;
        }
        for (const Change& change : open_) {
            for (const Watcher& watcher : watchers_) {
                watcher(change);
            }
        }
        open_.clear();
    }

    static bool is_zero(float size) { return std::abs(size) <= 0.001F; }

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
            open_.emplace_back().event = event;
            open_.back().before = before;
        }
        Change& change = open_[value.position];
        change.after = event.value;
        if (event.cause == Cause::rejection || event.cause == Cause::catch_up) {
            change.event = event;
            change.by_deletion += event.value - before;
        } else if (event.cause == Cause::replicated) {
            change.by_replication += event.value - before;
        }
    }

    AttributeGrid<Value> values_;
    std::vector<Change> open_;
    std::vector<Watcher> watchers_;
};

} // namespace laglab::sim
