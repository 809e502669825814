#pragma once

#include <laglab/core/types.hpp>

#include <map>

namespace laglab::sim {

// Records that are settled once nothing has touched them for a while, so that memory stays flat.
template <class Key, class Record>
class Recent {
public:
    // Nothing that belongs to a record is still on its way after this long.
    static constexpr Duration span = std::chrono::seconds(30);

    Record& touch(const Key& key, Time now) {
        auto& [touched, record] = records_[key];
        touched = now;
        return record;
    }

    Record* find(const Key& key) {
        const auto found = records_.find(key);
        return found == records_.end() ? nullptr : &found->second.second;
    }

    void erase(const Key& key) { records_.erase(key); }

    // Passes old records to `settle`, and drops them. Time::max() takes all.
    template <class Settle>
    void expire(Time now, Settle settle) {
        if (now - span < last_sweep_) {
            return;
        }
        last_sweep_ = now;
        std::erase_if(records_, [&](const auto& entry) {
            const bool is_old = entry.second.first < now - span;
            if (is_old) {
                settle(entry.second.second);
            }
            return is_old;
        });
    }

    void expire(Time now) {
        expire(now, [](const Record& /*forgotten*/) {});
    }

private:
    std::map<Key, std::pair<Time, Record>> records_;
    Time last_sweep_{};
};

} // namespace laglab::sim
