#include "sim/loading/sections.hpp"

namespace laglab::sim {

void load_montages(Loader& loader, const yaml::Record& document) {
    for (const yaml::Entry& entry : yaml::read_entries(document.find("montages"))) {
        const yaml::Record record(entry.value, "a montage", {"length"});
        Loader::define(loader.definitions.montages, entry.key,
                       {.length = yaml::read_positive_duration(record.require("length"))});
    }
}

} // namespace laglab::sim
