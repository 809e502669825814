#pragma once

#include <laglab/core/events.hpp>

#include <vector>

namespace laglab::sim {

// A hash of everything that happened: one for each machine's events, combined.
// Source lines are left out, so that a comment in a scenario does not change it.
class Digest final : public EventSink {
public:
    explicit Digest(std::size_t machine_count) : hashes_(machine_count) {}

    void on_event(const Event& event) override;
    [[nodiscard]] std::uint64_t value() const;

private:
    std::vector<std::uint64_t> hashes_;
};

} // namespace laglab::sim
