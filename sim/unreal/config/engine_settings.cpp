#include "sim/unreal/config/engine_settings.hpp"

#include "sim/base/text/units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace laglab::sim {
namespace {

constexpr std::string_view start_section = "PacketSimulationSettings";
constexpr std::string_view profile_section = "PacketSimulationProfile.";
constexpr std::string_view driver_section = "/Script/OnlineSubsystemUtils.IpNetDriver";

bool is_same_name(std::string_view first, std::string_view second) {
    return lower_case(first) == lower_case(second);
}

// Without quotes, or a comment after it.
std::string_view bare_value(const IniEntry& entry) {
    std::string_view value = entry.value.substr(0, entry.value.find_first_of(";#"));
    value = trim(value.substr(0, value.find("//")));
    const bool is_quoted = value.size() > 1 && value.starts_with('"') && value.ends_with('"');
    return is_quoted ? value.substr(1, value.size() - 2) : value;
}

int whole_value(const IniEntry& entry, int min, int max) {
    const std::optional<Quantity> value = parse_quantity(bare_value(entry));
    if (!value || !value->unit.empty() || value->number != std::floor(value->number) ||
        value->number < min || value->number > max) {
        throw InputError(entry.place,
                         fmt::format("expected a whole number from {} to {} for {}, but found {}",
                                     min, max, entry.key,
                                     entry.value.empty() ? "nothing" : quote(entry.value)));
    }
    return static_cast<int>(value->number);
}

ImportWarning misplaced(const IniEntry& entry, std::string_view section) {
    return {entry.place, fmt::format("{} is left out, since it is under [{}] and not [{}]",
                                     quote(entry.key), entry.section, section)};
}

PacketSimulation stock_profile(const Place& place, const char* name, int low, int high, int loss) {
    return {.place = place,
            .profile = name,
            .lag_min = low,
            .lag_max = high,
            .loss = loss,
            .incoming_lag_min = low,
            .incoming_lag_max = high,
            .incoming_loss = loss};
}

// Null if the entry's section is of no packet simulation.
PacketSimulation* simulation_of(const IniEntry& entry, EngineSettings& settings) {
    if (is_same_name(entry.section, start_section)) {
        return settings.at_start ? &*settings.at_start
                                 : &settings.at_start.emplace(PacketSimulation{entry.place});
    }
    if (!is_same_name(entry.section.substr(0, profile_section.size()), profile_section)) {
        return nullptr;
    }
    const std::string_view name = entry.section.substr(profile_section.size());
    for (PacketSimulation& profile : settings.profiles) {
        if (is_same_name(profile.profile, name)) {
            return &profile;
        }
    }
    constexpr std::size_t profiles_max = 100;
    if (settings.profiles.size() == profiles_max) {
        throw InputError(entry.place,
                         fmt::format("there may be at most {} profiles", profiles_max));
    }
    return &settings.profiles.emplace_back(PacketSimulation{entry.place, std::string(name)});
}

void set_packet_setting(const IniEntry& entry, PacketSimulation& simulation,
                        ImportWarnings& warnings) {
    Words keys;
    for (const PacketSetting& setting : packet_settings) {
        if (is_same_name(entry.key, setting.key)) {
            const bool is_switch = setting.value == &PacketSimulation::order;
            const std::string word = lower_case(bare_value(entry));
            simulation.*setting.value = is_switch && (word == "true" || word == "false")
                                            ? static_cast<int>(word == "true")
                                            : whole_value(entry, 0, setting.max);
            return;
        }
        keys.push_back(setting.key);
    }
    warnings.push_back({entry.place, "left out: " + unknown_name("setting", entry.key, keys)});
}

} // namespace

PacketSimulation EngineSettings::profile(std::string_view name, const Place& named_at) const {
    std::vector<PacketSimulation> all = profiles;
    all.insert(all.end(), {stock_profile(named_at, "Off", 0, 0, 0),
                           stock_profile(named_at, "Average", 30, 60, 1),
                           stock_profile(named_at, "Bad", 100, 200, 5)});
    Words names;
    for (const PacketSimulation& candidate : all) {
        if (is_same_name(candidate.profile, name)) {
            return candidate;
        }
        names.emplace_back(candidate.profile);
    }
    throw InputError(named_at, unknown_name("profile", name, names));
}

EngineSettings read_engine_settings(const std::vector<IniEntry>& entries,
                                    ImportWarnings& warnings) {
    EngineSettings settings;
    const IniEntry* choice = nullptr;
    for (const IniEntry& entry : entries) {
        if (is_same_name(entry.key, "NetServerMaxTickRate")) {
            if (is_same_name(entry.section, driver_section)) {
                settings.server_rate = TickRate{entry.place, whole_value(entry, 1, 1000)};
            } else {
                warnings.push_back(misplaced(entry, driver_section));
            }
        } else if (is_same_name(entry.key, "PktEmulationProfile") &&
                   is_same_name(entry.section, start_section)) {
            choice = &entry;
        } else if (PacketSimulation* simulation = simulation_of(entry, settings)) {
            set_packet_setting(entry, *simulation, warnings);
        } else if (is_same_name(entry.key.substr(0, 3), "Pkt")) {
            warnings.push_back(misplaced(entry, start_section));
        }
    }
    if (choice != nullptr && !bare_value(*choice).empty()) {
        settings.at_start = settings.profile(bare_value(*choice), choice->place);
    }
    return settings;
}

} // namespace laglab::sim
