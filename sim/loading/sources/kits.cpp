#include "sim/loading/sources/kits.hpp"

#include "kit_sources.hpp"
#include "sim/yaml/read.hpp"

namespace laglab::sim {

std::string_view bundled_kit(const yaml::Node& name) {
    Words names;
    for (const auto& [kit, text] : kit_sources) {
        names.push_back(kit);
    }
    return kit_sources.at(yaml::read_position(name, "kit", names)).second;
}

} // namespace laglab::sim
