#include <laglab/core/definitions.hpp>

#include <algorithm>
#include <cfloat>

namespace laglab {

float CurveDefinition::at(float level) const {
    if (points.empty()) {
        return 0;
    }
    const auto above = std::ranges::upper_bound(points, level, {}, &std::pair<float, float>::first);
    if (above == points.begin() || above == points.end()) {
        return above == points.begin() ? points.front().second : points.back().second;
    }
    const auto [low_level, low] = *std::prev(above);
    if (interpolation == Interpolation::stepped) {
        return low;
    }
    if (interpolation == Interpolation::linear) {
        return low + ((above->second - low) * (level - low_level) / (above->first - low_level));
    }
    const double width = double{above->first} - low_level;
    const auto slope_at = [&](auto point) {
        if (point == points.begin() || std::next(point) == points.end()) {
            return 0.0;
        }
        return width * (double{std::next(point)->second} - std::prev(point)->second) /
               (double{std::next(point)->first} - std::prev(point)->first);
    };
    // Hermite's form.
    const double done = (double{level} - low_level) / width;
    const double left = 1 - done;
    const double value =
        low + ((double{above->second} - low) * done * done * (3 - (2 * done))) +
        (done * left * ((slope_at(std::prev(above)) * left) - (slope_at(above) * done)));
    return static_cast<float>(std::clamp<double>(value, -FLT_MAX, FLT_MAX));
}

std::optional<SectionId> MontageDefinition::find_section(std::string_view section) const {
    const auto found = std::ranges::find(sections, section, &MontageSection::name);
    return found == sections.end()
               ? std::nullopt
               : std::optional(static_cast<SectionId>(found - sections.begin()));
}

bool MontageDefinition::sends(TagId event) const {
    return std::ranges::count(notifies, event, &MontageNotify::event) > 0 ||
           std::ranges::any_of(notify_states, [&](const MontageNotifyState& state) {
               return state.begin == event || state.end == event;
           });
}

std::size_t Definitions::slot_of(MontageId montage) const {
    const auto first =
        std::ranges::find(montages, montages[montage].slot, &MontageDefinition::slot);
    return static_cast<std::size_t>(first - montages.begin());
}

Duration MontageDefinition::start_of(SectionId section) const {
    return index_of(section) < sections.size() ? sections[index_of(section)].start : Duration{0};
}

Duration MontageDefinition::end_of(SectionId section) const {
    const std::size_t next = index_of(section) + 1U;
    return next < sections.size() ? sections[next].start : length;
}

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

std::optional<TagId> Definitions::first_match(const std::vector<TagId>& owned,
                                              const std::vector<TagId>& queries) const {
    for (const TagId query : queries) {
        if (std::ranges::any_of(owned, [&](TagId tag) { return tag_matches(tag, query); })) {
            return query;
        }
    }
    return std::nullopt;
}

bool Definitions::are_allies(ActorId first, ActorId second) const {
    return first == second ||
           (!actors[first].team.empty() && actors[first].team == actors[second].team);
}

Position Definitions::spawn_of(ActorId actor, std::uint32_t life) const {
    if (actors[actor].position || arena.spawns.empty()) {
        return actors[actor].position.value_or(Position{});
    }
    return arena.spawns[(std::size_t{index_of(actor)} + life) % arena.spawns.size()];
}

// A game of any version finds a way to tell everybody who is dead.
Recipients Definitions::recipients_of(TagId tag) const {
    return death && death->tag == tag ? Recipients::all : rules.replicated_tags;
}

std::size_t Definitions::machine_count() const {
    std::size_t last = 0;
    for (const ActorDefinition& actor : actors) {
        last = std::max<std::size_t>(last, index_of(actor.owner));
    }
    return last + 1;
}

} // namespace laglab
