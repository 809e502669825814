#include <laglab/core/definitions.hpp>

#include <algorithm>

namespace laglab {

bool ActorDefinition::has_set(AttributeSetId set) const {
    return !sets || std::ranges::find(*sets, set) != sets->end();
}

bool ActorDefinition::replicates_effects_to(MachineId machine) const {
    return machine == MachineId::server || replication == ReplicationMode::full ||
           (replication == ReplicationMode::mixed && machine == owner);
}

TagId Definitions::add_tag(std::string_view name) {
    std::optional<TagId> parent;
    for (std::size_t dot = name.find('.');; dot = name.find('.', dot + 1)) {
        const std::string_view prefix = name.substr(0, dot);
        const std::optional<TagId> known = tags.find(prefix);
        const TagId tag = known ? *known : tags.add({std::string(prefix), parent});
        if (dot == std::string_view::npos) {
            return tag;
        }
        parent = tag;
    }
}

bool Definitions::tag_matches(TagId tag, TagId query) const {
    for (std::optional<TagId> step = tag; step; step = tags[*step].parent) {
        if (*step == query) {
            return true;
        }
    }
    return false;
}

std::size_t Definitions::machine_count() const {
    std::size_t last = 0;
    for (const ActorDefinition& actor : actors) {
        last = std::max<std::size_t>(last, index_of(actor.owner));
    }
    return last + 1;
}

} // namespace laglab
