#pragma once

#include <stdexcept>

namespace laglab::sim {

// laglab could not finish the run, and the scenario is not the cause.
class RunError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace laglab::sim
