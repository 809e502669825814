
#include "sim/load/section_table.hpp"

#include <xxhash.h>

namespace laglab::sim {
namespace {

void mix(std::uint64_t& hash, std::string_view text) {
    hash = XXH3_64bits_withSeed(text.data(), text.size(), hash);
}

void mix(std::uint64_t& hash, const yaml::Node& node, std::string_view ignored_key = {}) {
    mix(hash, node.text);
    for (const yaml::Node& item : node.items) {
        mix(hash, item);
    }
    for (const yaml::Entry& entry : node.entries) {
        if (entry.key.text != ignored_key) {
            mix(hash, entry.key.text);
            mix(hash, entry.value);
        }
    }
    mix(hash, "end");
}

} // namespace

net::Fingerprint fingerprint_of(const Scenario& scenario, const yaml::Node& root) {
    net::Fingerprint fingerprint;
    const auto part = [&](std::string_view name) -> std::uint64_t& {
        return fingerprint.emplace_back(net::FingerprintPart{std::string(name)}).hash;
    };
    for (const SectionRule& rule : section_rules()) {
        if (!rule.must_agree) {
            continue;
        }
        const std::string_view section = rule.key.name;
        std::uint64_t& hash = part(section);
        if (const yaml::Node* node = root.find(section)) {
            for (const yaml::Entry& entry : node->entries) {
                mix(hash, entry.key.text);
                mix(hash, entry.value, section == "players" ? "network" : "");
            }
        }
    }
    std::uint64_t& scripts = part("scripts");
    for (const Script& script : scenario.scripts) {
        mix(scripts, script.text);
    }
    std::uint64_t& tags = part("tags");
    for (const TagDefinition& tag : scenario.definitions.tags) {
        mix(tags, tag.name);
    }
    return fingerprint;
}

} // namespace laglab::sim
