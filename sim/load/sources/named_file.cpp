#include "sim/load/sources/named_file.hpp"

#include "sim/base/files/files.hpp"
#include "sim/load/sources/extract.hpp"

#include <fmt/core.h>

namespace laglab::sim {
namespace {

const yaml::Node* first_foreign_text(const yaml::Node& node) {
    const yaml::Node* found = is_ascii(node.text) ? nullptr : &node;
    for (const yaml::Node& item : node.items) {
        found = found != nullptr ? found : first_foreign_text(item);
    }
    for (const yaml::Entry& entry : node.entries) {
        for (const yaml::Node* part : {&entry.key, &entry.value}) {
            found = found != nullptr ? found : first_foreign_text(*part);
        }
    }
    return found;
}

} // namespace

NamedFile::NamedFile(Scenario& scenario, const std::string& path, const Place* named_at) {
    constexpr std::size_t sources_max = 4096;
    if (named_at != nullptr && scenario.sources.size() >= sources_max) {
        throw InputError(*named_at,
                         fmt::format("a scenario may name at most {} files", sources_max));
    }
    const std::string& bytes = read_file(scenario.file_cache, path, named_at);
    source = &scenario.add_source(path, true);
    decoded = decode(*source, bytes);
}

std::optional<DataFile> NamedFile::read_data(Scenario& scenario) const {
    std::optional<DataFile> data = read_data_file(*source, decoded.text);
    if (data) {
        scenario.file_cache.data_files.insert(source->name);
        warn_of(scenario, data->warnings);
    }
    return data;
}

void NamedFile::warn_of_guess(Scenario& scenario, const yaml::Node& contents) const {
    if (const yaml::Node* text = decoded.is_guess ? first_foreign_text(contents) : nullptr) {
        scenario.warn(text->place, fmt::format("the file is not UTF-8, so it was read as {}, which "
                                               "gives {}; if that is wrong, save it as UTF-8",
                                               decoded.encoding, quote(text->text)));
    }
}

FileCache used_parts_of(FileCache file_cache) {
    for (const std::string& path : file_cache.data_files) {
        const Source source{path};
        std::string& text = file_cache.texts.at(path);
        if (const std::optional<DataFile> data =
                read_data_file(source, decode(source, text).text)) {
            text = extract_of(*data);
        }
    }
    return file_cache;
}

void warn_of(Scenario& scenario, const ImportWarnings& warnings) {
    constexpr std::size_t shown_max = 10;
    for (std::size_t index = 0; index < std::min(warnings.size(), shown_max + 1); ++index) {
        scenario.warn(warnings[index].place,
                      index < shown_max ? warnings[index].message
                                        : fmt::format("and {} more, which 'laglab inspect' lists",
                                                      warnings.size() - shown_max));
        if (std::ranges::count(scenario.warnings, scenario.warnings.back()) > 1) {
            scenario.warnings.pop_back();
        }
    }
}

} // namespace laglab::sim
