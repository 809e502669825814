#pragma once

#include "sim/search/repro.hpp"
#include "tools/cli/options.hpp"

namespace laglab::cli {

// Where shrunk scenarios go: FILE.yaml, FILE-2.yaml and so on. They replace what an earlier search
// wrote, and nothing else.
class ReproFiles {
public:
    // Keeps the options. Throws InputError if the first could not be written.
    ReproFiles(std::string first, const Options& options);

    // Returns their paths. Throws InputError.
    std::vector<std::string> write(const sim::Repros& repros, const std::string& explored);
    // So that nobody takes those of an earlier search for this one's.
    void tell_of_leftovers() const;

private:
    [[nodiscard]] std::string path_of(std::size_t index) const;
    void check(const std::string& path) const;

    std::string first_;
    const Options& options_;
    std::size_t written_ = 0;
};

} // namespace laglab::cli
