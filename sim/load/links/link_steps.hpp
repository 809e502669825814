// The steps `link` and `outage`, which scenarios and the proxy share.
#pragma once

#include "sim/load/records/shape.hpp"

#include <laglab/net/link.hpp>

namespace laglab::sim {

struct LinkStep {
    Time at{};
    std::optional<Time> until{};
    const yaml::Node* node = nullptr;

    [[nodiscard]] net::LinkSettings applied_to(net::LinkSettings link) const;
};

extern const Form link_step_form;

bool is_link_step(const yaml::Node& node);
// Keeps the node, and leaves `by` to the caller. Throws InputError.
LinkStep read_link_step(const yaml::Node& node);

// What the steps make of a link over time. One that ends overrides the rest while it lasts, and
// then the link is as it would have been without it. Throws InputError.
net::LinkChanges changes_from(net::LinkSettings link, std::vector<LinkStep> steps);

} // namespace laglab::sim
