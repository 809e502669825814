#pragma once

#include "sim/report/junit.hpp"
#include "sim/search/repro.hpp"

namespace laglab::cli {

// Where shrunk scenarios go: FILE.yaml, FILE-2.yaml and so on. They replace what an earlier search
// wrote, unless it has been edited or is being explored. Such a name is skipped.
class ReproFiles {
public:
    // With no first path it writes nothing. Throws InputError if that one could not be written.
    ReproFiles(const std::optional<std::string>& first, std::span<const sim::TestCase> inputs);

    // Returns their paths. Throws InputError.
    std::vector<std::string> write(const sim::Repros& repros, const sim::Scenario& explored);
    // So that an earlier search's files are not mistaken for this one's.
    void warn_of_leftovers() const;

private:
    [[nodiscard]] std::string path_of(std::size_t index) const;

    std::string take_free_path();

    std::optional<std::string> first_;
    std::vector<std::string> inputs_;
    std::size_t next_ = 0;
};

} // namespace laglab::cli
