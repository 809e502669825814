// The scenario loader, on an untrusted file: as a scenario, and as a file that one includes.
// It may refuse it only with an InputError.
#include "tools/fuzz/target.hpp"

#include <filesystem>
#include <fstream>
#include <random>

namespace laglab::fuzzing {
namespace {

// With the bundled kits beside it, so that the scenarios that seed the search still load.
class ScratchFolder {
public:
    ScratchFolder() {
        std::filesystem::create_directories(root_ / "topic");
        std::filesystem::copy(LAGLAB_SOURCE_DIR "/scenarios/kits", root_ / "kits");
        std::ofstream(file("includer.yaml")) << "include: input.txt\nplayers: {p1: {}}\n";
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(root_, ignored);
    }

    [[nodiscard]] std::string file(const char* name) const { return root_ / "topic" / name; }

private:
    std::filesystem::path root_ = std::filesystem::temp_directory_path() /
                                  ("laglab-fuzz-" + std::to_string(std::random_device()()));
};

void load(const std::string& path) {
    try {
        sim::load_scenario(path);
    } catch (const sim::InputError& error) {
        require(std::string_view(error.what()).find(':') != std::string_view::npos,
                "a refusal names its place");
    }
}

} // namespace

void fuzz(net::ByteView input) {
    static const ScratchFolder folder;
    std::string text(input.size(), ' ');
    std::ranges::transform(input, text.begin(), std::to_integer<char>);
    for (const char* name : {"input.yaml", "input.txt"}) {
        std::ofstream(folder.file(name), std::ios::binary) << text;
    }
    load(folder.file("input.yaml"));
    load(folder.file("includer.yaml"));
}

} // namespace laglab::fuzzing
