#include "core/abilities/chain_ledger.hpp"

#include <algorithm>

namespace laglab::core {

bool ChainLedger::is_first(ActivationId parent, AbilityId ability, Asker asker) {
    if (!parent) {
        return true;
    }
    const auto twin = std::ranges::find_if(unpaired_, [&](const Request& request) {
        return request.parent == parent && request.ability == ability && request.asker != asker;
    });
    if (twin != unpaired_.end()) {
        unpaired_.erase(twin);
        return false;
    }
    if (unpaired_.size() == unpaired_max) {
        unpaired_.erase(unpaired_.begin());
    }
    unpaired_.push_back({parent, ability, asker});
    return true;
}

} // namespace laglab::core
