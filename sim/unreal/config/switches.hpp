// The settings of DefaultGame.ini and DefaultEngine.ini that change how GAS and replication behave.
#pragma once

#include "sim/unreal/config/ini.hpp"

namespace laglab::sim {

// A setting that is one of a scenario's rules.
struct ProjectSwitch {
    Place place;
    std::string_view section; // These three say it again in an ini file.
    std::string_view key;
    int number = 0;
    std::string_view rule;
    std::string value; // As a scenario writes it.
};

// The last of each. One that bears on the model, and is not applied, gets a warning.
// Throws InputError.
std::vector<ProjectSwitch> read_switches(const std::vector<IniEntry>& entries,
                                         ImportWarnings& warnings);

} // namespace laglab::sim
