#pragma once

#include <algorithm>
#include <vector>

namespace laglab::core {

// Changes a list of counts, one refresh at a time, and tells which of them that has touched.
class Counts {
public:
    struct Amount {
        std::size_t index;
        int count;
    };

    explicit Counts(std::vector<int>& counts) : counts_(counts) {}

    // Begins a refresh, by taking back what the last one added for now.
    void begin() {
        before_.clear();
        for (const auto [index, count] : for_now_) {
            add(index, -count);
        }
        for_now_.clear();
    }

    void add(std::size_t index, int count, bool is_for_now = false) {
        const auto at = std::ranges::lower_bound(before_, index, {}, &Amount::index);
        if (at == before_.end() || at->index != index) {
            before_.insert(at, {index, counts_[index]});
        }
        counts_[index] += count;
        if (is_for_now) {
            for_now_.push_back({index, count});
        }
    }

    // The touched counts in order, as they were at the beginning.
    [[nodiscard]] const std::vector<Amount>& before() const { return before_; }

private:
    std::vector<int>& counts_;
    std::vector<Amount> before_;
    std::vector<Amount> for_now_;
};

} // namespace laglab::core
