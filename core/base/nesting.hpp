#pragma once

namespace laglab::core {

// Counts how deep a call that may lead back to itself has gone.
class Nesting {
public:
    explicit Nesting(int& depth) : depth_(depth) { ++depth_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

    [[nodiscard]] bool exceeds(int limit) const { return depth_ > limit; }

private:
    int& depth_;
};

} // namespace laglab::core
