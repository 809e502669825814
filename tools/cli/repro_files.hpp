#pragma once

#include "sim/search/repro.hpp"

namespace laglab::cli {

// Where shrunk scenarios go: FILE.yaml, FILE-2.yaml and so on. They replace what an earlier search
// wrote, unless it has been edited or is being explored. Such a name is skipped.
class ReproFiles {
public:
    // Throws InputError if the first could not be written.
    ReproFiles(std::string first, std::vector<std::string> inputs);

    // Returns their paths. Throws InputError.
    std::vector<std::string> write(const sim::Repros& repros, const sim::Scenario& explored);
    // So that nobody takes those of an earlier search for this one's.
    void tell_of_leftovers() const;

private:
    [[nodiscard]] std::string path_of(std::size_t index) const;
    [[nodiscard]] bool is_input(const std::string& path) const;
    std::string take_free_path();

    std::string first_;
    std::vector<std::string> inputs_;
    std::size_t next_ = 0;
};

} // namespace laglab::cli
