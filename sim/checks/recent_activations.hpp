#pragma once

#include <laglab/core/types.hpp>

#include <algorithm>
#include <unordered_map>

namespace laglab::sim {

// A record for each activation, which is settled once nothing has touched it for a while, so that
// memory stays flat.
template <class Record>
class RecentActivations {
public:
    // After this long, no message for a record is still in flight.
    static constexpr Duration span = std::chrono::seconds(30);

    Record& touch(ActivationId activation, Time now) {
        auto& [touched, record] = records_[packed(activation)];
        touched = now;
        return record;
    }

    Record* find(ActivationId activation) {
        const auto found = records_.find(packed(activation));
        return found == records_.end() ? nullptr : &found->second.second;
    }

    // Passes old records to `settle`, in the order of their ids, and drops them. Time::max() takes
    // all.
    template <class Settle>
    void expire(Time now, Settle settle) {
        if (now - span < last_sweep_) {
            return;
        }
        last_sweep_ = now;
        std::vector<std::uint64_t> old;
        for (const auto& [id, entry] : records_) {
            if (entry.first < now - span) {
                old.push_back(id);
            }
        }
        std::ranges::sort(old);
        for (const std::uint64_t id : old) {
            settle(records_.extract(id).mapped().second);
        }
    }

    void expire(Time now) {
        expire(now, [](const Record& /*forgotten*/) {});
    }

private:
    static std::uint64_t packed(ActivationId activation) {
        return (std::uint64_t{activation.number} << 16U) | index_of(activation.starter);
    }

    std::unordered_map<std::uint64_t, std::pair<Time, Record>> records_;
    Time last_sweep_{};
};

} // namespace laglab::sim
