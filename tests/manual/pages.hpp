#pragma once

#include "sim/base/files/files.hpp"
#include "tests/support/files.hpp"

#include <algorithm>
#include <filesystem>
#include <sstream>

namespace laglab::test {

// As paths from the project's root.
inline std::vector<std::string> manual_pages() {
    std::vector<std::string> pages{"README.md"};
    for (const auto& page : std::filesystem::directory_iterator(project_path("docs"))) {
        if (page.path().extension() == ".md") {
            pages.push_back("docs/" + page.path().filename().string());
        }
    }
    std::ranges::sort(pages);
    return pages;
}

struct CodeBlock {
    std::string language;
    std::vector<std::string> lines{};
    std::string text{};
};

inline std::vector<CodeBlock> code_blocks_in(const std::string& page) {
    std::istringstream text(sim::read_file(project_path(page)));
    std::vector<CodeBlock> blocks;
    bool is_inside = false;
    for (std::string line; std::getline(text, line);) {
        if (line.starts_with("```")) {
            is_inside = !is_inside;
            if (is_inside) {
                blocks.push_back({line.substr(3)});
            }
        } else if (is_inside) {
            blocks.back().lines.push_back(line);
            blocks.back().text += line + "\n";
        }
    }
    return blocks;
}

} // namespace laglab::test
