#include "core/abilities/dependencies.hpp"

#include <algorithm>
#include <ranges>

namespace laglab::core {

std::optional<ActivationId> ActivationDependencies::note_start(const Link& link) {
    if (!is_on_) {
        return std::nullopt;
    }
    ActivationId ancestor = link.parent;
    for (const Link& earlier : std::views::reverse(links_)) {
        ancestor = earlier.child.id == ancestor && !earlier.key ? earlier.parent : ancestor;
    }
    if (links_.size() == remembered_max) {
        links_.pop_front();
    }
    links_.push_back(link);
    return ancestor;
}

std::vector<ActivationDependencies::Link>
ActivationDependencies::dependents_of(ActivationId parent) const {
    // One pass is enough, because a parent starts before its children.
    std::vector<Link> dependents;
    for (const Link& link : links_) {
        const auto is_its_parent = [&](const Link& other) { return other.child.id == link.parent; };
        if (link.parent == parent || std::ranges::any_of(dependents, is_its_parent)) {
            dependents.push_back(link);
        }
    }
    std::ranges::reverse(dependents);
    return dependents;
}

void ActivationDependencies::note_rejected(ActivationId activation) {
    if (is_on_) {
        std::deque<ActivationId>& ids = rejected_[activation.starter];
        if (ids.size() == remembered_max) {
            ids.pop_front();
        }
        ids.push_back(activation);
    }
}

bool ActivationDependencies::is_rejected(ActivationId activation) const {
    const auto ids = rejected_.find(activation.starter);
    return ids != rejected_.end() && std::ranges::count(ids->second, activation) > 0;
}

} // namespace laglab::core
