#include "sim/base/files/files.hpp"
#include "sim/base/text/decoding.hpp"
#include "sim/report/imports/inspection.hpp"
#include "sim/unreal/config/simulated_link.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/output.hpp"

namespace laglab::cli {
namespace {

// A run has these only for the settings that it uses.
void add_warnings_of_simulations(sim::DataFile& file) {
    const auto* engine = std::get_if<sim::EngineSettings>(&file.contents);
    if (engine == nullptr) {
        return;
    }
    if (engine->at_start && engine->at_start->profile.empty()) {
        sim::simulated_link(*engine->at_start, sim::Ends::both, file.warnings);
    }
    for (const sim::PacketSimulation& profile : engine->profiles) {
        sim::simulated_link(profile, sim::Ends::both, file.warnings);
    }
}

} // namespace

ExitStatus inspect(const Options& options) {
    const sim::Source source{options.paths.front()};
    const sim::DecodedText decoded =
        sim::decode(source, sim::read_file(source.name), options.overrides.encoding);
    std::optional<sim::DataFile> file = sim::read_data_file(source, decoded.text);
    if (!file) {
        throw sim::InputError(source.name +
                              ": this is YAML, which 'laglab check' is for; inspect takes Unreal's "
                              "tables and ini files, ping logs and mahimahi traces");
    }
    add_warnings_of_simulations(*file);
    const sim::Inspection inspection{source.name, decoded.encoding, std::move(*file)};
    if (options.json) {
        print(sim::inspection_json(inspection));
        return ExitStatus::passed;
    }
    print(sim::inspection_text(inspection));
    for (const sim::ImportWarning& warning : inspection.file.warnings) {
        print_error(warning.place.text() + ": warning: " + warning.message);
    }
    return ExitStatus::passed;
}

} // namespace laglab::cli
