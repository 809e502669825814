#include "tests/support/files.hpp"

#include "sim/base/files/files.hpp"
#include "sim/report/text.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace laglab::test {

TempFolder::TempFolder()
    : path_((std::filesystem::temp_directory_path() / "laglab-test-XXXXXX").string()) {
    if (mkdtemp(path_.data()) == nullptr) {
        throw std::runtime_error("cannot make " + path_);
    }
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::write(const std::string& name, std::string_view text) {
    const std::filesystem::path file = std::filesystem::path(path_) / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << text;
    return file.string();
}

std::string TempFolder::read(const std::string& name) const {
    const std::string file = path_ + "/" + name;
    return sim::is_file(file) ? sim::read_file(file) : "";
}

std::string widened(std::string_view ascii) {
    std::string bytes = "\xff\xfe";
    for (const char letter : ascii) {
        bytes += {letter, '\0'};
    }
    return bytes;
}

std::string project_path(const std::string& relative) {
    return LAGLAB_SOURCE_DIR "/" + relative;
}

std::vector<std::string> bundled_scenarios() {
    std::vector<std::string> files = sim::yaml_files_under(project_path("scenarios")).value();
    std::erase_if(files, [](const std::string& file) { return !sim::survey(file).has_players; });
    return files;
}

sim::Scenario load_text(std::string_view yaml, const sim::Overrides& overrides) {
    return sim::load_scenario(TempFolder().write("test.yaml", yaml), overrides);
}

sim::Result run_text(std::string_view yaml, const sim::Overrides& overrides) {
    const sim::Scenario scenario = load_text(yaml, overrides);
    return sim::Runner(scenario).run(scenario.seed);
}

std::string failures_of(std::string_view yaml, const sim::Overrides& overrides) {
    const sim::Scenario scenario = load_text(yaml, overrides);
    const sim::Result result = sim::Runner(scenario).run(scenario.seed);
    return result.passed() ? "" : sim::text_report(scenario, result, "");
}

std::string error_of(std::string_view yaml, const sim::Overrides& overrides) {
    try {
        run_text(yaml, overrides);
        return "";
    } catch (const sim::InputError& error) {
        const std::string message = error.what();
        constexpr std::string_view file = "test.yaml:";
        const std::size_t at = message.find(file);
        return at == std::string::npos ? message : message.substr(at + file.size());
    }
}

std::vector<std::string> findings_in(const sim::Scenario& scenario, const sim::Result& result) {
    std::vector<std::string> found;
    found.reserve(result.findings.size());
    for (const sim::Finding& finding : result.findings) {
        found.push_back(std::string(info_of(finding.kind).name) + " on " +
                        std::string(scenario.name_of(finding.context.view)));
    }
    return found;
}

} // namespace laglab::test
