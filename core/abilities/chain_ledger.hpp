#pragma once

#include <laglab/core/types.hpp>

#include <vector>

namespace laglab::core {

// A body runs on two machines, so both ask for the ability that it activates. The ledger pairs
// those requests on the machine where that ability starts, so that it starts once.
class ChainLedger {
public:
    enum class Asker : std::int8_t { this_machine = 1, other_machine = -1 };

    // False if the other run of `parent` has already made this request.
    bool is_first(ActivationId parent, AbilityId ability, Asker asker);

private:
    // Requests that only one run makes are never paired, so the oldest are forgotten.
    static constexpr std::size_t unpaired_max = 512;

    struct Request {
        ActivationId parent;
        AbilityId ability;
        Asker asker;
    };

    std::vector<Request> unpaired_;
};

} // namespace laglab::core
