// What a player is shown: montages and cues.
#include "sim/base/text/units.hpp"
#include "sim/load/sections/measures.hpp"
#include "sim/load/sections/sections.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace laglab::sim {
namespace {

using yaml::Node;

// A shorter section that loops would be played thousands of times in a frame.
constexpr Duration section_length_min = std::chrono::milliseconds(1);
constexpr std::size_t sections_max = 1024;

void read_sections(const Loader& loader, const Node* node, MontageId id) {
    MontageDefinition& montage = loader.definitions.montages[id];
    const std::span<const yaml::Entry> entries = yaml::read_entries(node);
    if (entries.size() > sections_max) {
        entries[sections_max].key.fail(
            fmt::format("a montage may have at most {} sections", sections_max));
    }
    std::vector<const Node*> links;
    for (const yaml::Entry& entry : entries) {
        const Node* start = &entry.value;
        links.push_back(nullptr);
        if (entry.value.is(Node::Kind::map)) {
            const yaml::Record record(entry.value, "a section", {"at", "next"});
            start = &record.require("at");
            links.back() = record.find("next");
        }
        const Duration at = yaml::read_duration(*start);
        const bool follows = montage.sections.empty()
                                 ? at == Duration{0}
                                 : at >= montage.sections.back().start + section_length_min;
        if (!follows || at + section_length_min > montage.length) {
            start->fail(fmt::format(
                "sections start at 0, follow each other in order by at least 1ms, and lie within "
                "the montage's {}",
                format_time(montage.length)));
        }
        if (entry.key.text == "end") {
            entry.key.fail(
                "'end' is what 'next' calls the end of the montage; choose another name");
        }
        montage.sections.push_back({yaml::read_name(entry.key), at});
    }
    for (std::size_t index = 0; index < links.size(); ++index) {
        if (links[index] == nullptr && index + 1 < links.size()) {
            montage.sections[index].next = static_cast<SectionId>(index + 1);
        } else if (links[index] != nullptr && links[index]->text != "end") {
            montage.sections[index].next = loader.section(id, *links[index]);
        }
    }
}

MontageNotify read_notify(Loader& loader, const Node& node, Duration length) {
    const yaml::Record record(node, "a notify", {"at", "event"});
    const MontageNotify notify{yaml::read_duration(record.require("at")),
                               loader.tag(record.require("event"))};
    if (notify.at > length) {
        record.require("at").fail("this is after the montage's end, at " + format_time(length));
    }
    return notify;
}

Sweep read_sweep(Loader& loader, const Node& node, Duration length) {
    const yaml::Record record(node, "a sweep",
                              {"between", "reach", "radius", "arc", "affects", "event", "effects"});
    Sweep sweep;
    std::tie(sweep.opens, sweep.closes) = yaml::read_interval(record.require("between"));
    if (sweep.closes > length) {
        record.require("between").fail("this goes past the montage's end, at " +
                                       format_time(length));
    }
    record.read("reach", sweep.reach, read_length);
    record.read("radius", sweep.radius, read_length);
    record.read("arc", sweep.arc, yaml::read_number);
    if (std::abs(sweep.arc) > 360) {
        yaml::fail_expecting(record.require("arc"), "degrees from -360 to 360");
    }
    read_affects(record, sweep.affects);
    record.read("event", sweep.event, [&](const Node& name) { return loader.tag(name); });
    sweep.effects = loader.effects(record, "effects");
    return sweep;
}

} // namespace

void load_montages(Loader& loader, const yaml::Record& document) {
    for (const yaml::Entry& entry : yaml::read_entries(document.find("montages"))) {
        const yaml::Record record(entry.value, "a montage",
                                  {"length", "sections", "notifies", "sweeps", "replicate"});
        const MontageId id =
            Loader::define(loader.definitions.montages, entry.key,
                           {.length = yaml::read_positive_duration(record.require("length"))});
        MontageDefinition& montage = loader.definitions.montages[id];
        read_sections(loader, record.find("sections"), id);
        for (const Node& notify : record.items("notifies")) {
            montage.notifies.push_back(read_notify(loader, notify, montage.length));
        }
        std::ranges::stable_sort(montage.notifies, {}, &MontageNotify::at);
        for (const Node& sweep : record.items("sweeps")) {
            montage.sweeps.push_back(read_sweep(loader, sweep, montage.length));
        }
        record.choose("replicate", montage.replicates_position, {"section", "position"});
    }
}

void load_cues(Loader& loader, const yaml::Record& document) {
    for (const yaml::Entry& entry : yaml::read_entries(document.find("cues"))) {
        const yaml::Record record(entry.value, "a cue", {"load_time", "hold_removal"});
        const TagId tag = loader.tag(entry.key);
        CueLoading& loading = loader.definitions.tags[tag].as_cue;
        record.read("load_time", loading.load_time, yaml::read_duration);
        record.read("hold_removal", loading.holds_removal, yaml::read_bool);
    }
}

void check_cue_options(Loader& loader, const yaml::Record& document) {
    for (const yaml::Entry& entry : yaml::read_entries(document.find("cues"))) {
        const std::optional<TagId> tag = loader.definitions.tags.find(entry.key.text);
        if (entry.key.place.source->is_file || !tag || loader.other_tag_uses[*tag] > 1) {
            continue;
        }
        Words others;
        for (const auto& [other, uses] : loader.other_tag_uses) {
            if (other != tag && uses > 0) {
                others.emplace_back(loader.definitions.tags[other].name);
            }
        }
        loader.scenario.refuse(entry.key.place, unknown_name("cue", entry.key.text, others));
    }
}

} // namespace laglab::sim
