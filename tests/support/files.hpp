#pragma once

#include "sim/load/load.hpp"
#include "sim/run/runner.hpp"

namespace laglab::test {

// A folder of its own for one test, which is removed afterwards.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] const std::string& path() const { return path_; }
    // Returns the file's path.
    std::string write(const std::string& name, std::string_view text);
    // Empty if there is no such file.
    [[nodiscard]] std::string read(const std::string& name) const;

private:
    std::string path_;
};

// ASCII as Windows saves it in UTF-16.
std::string widened(std::string_view ascii);

// The path of a file or folder in the project.
std::string project_path(const std::string& relative);
// Every file under scenarios/ that can be run.
std::vector<std::string> bundled_scenarios();

sim::Scenario load_text(std::string_view yaml, const sim::Overrides& overrides = {});
sim::Result run_text(std::string_view yaml, const sim::Overrides& overrides = {});
// The report of a run that failed, or nothing.
std::string failures_of(std::string_view yaml, const sim::Overrides& overrides = {});
// The error from loading and running, without the file's name, or nothing.
std::string error_of(std::string_view yaml, const sim::Overrides& overrides = {});

// "kind on view", for each finding.
std::vector<std::string> findings_in(const sim::Scenario& scenario, const sim::Result& result);

} // namespace laglab::test
