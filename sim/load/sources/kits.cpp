#include "sim/load/sources/kits.hpp"

#include "embedded/kits.hpp"
#include "sim/base/yaml/read.hpp"

#include <algorithm>
#include <filesystem>

namespace laglab::sim {

std::string_view bundled_kit(const yaml::Node& name) {
    using embedded::kits::files;
    std::array<std::string, files.size()> names;
    std::ranges::transform(files, names.begin(), [](const embedded::kits::File& file) {
        return "kit:" + std::filesystem::path(file.path).stem().string();
    });
    return files.at(yaml::read_position(name, "kit", Words(names.begin(), names.end()))).text;
}

} // namespace laglab::sim
