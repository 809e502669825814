// The parts of the manual that are made from the source's own tables. Each stands in a page between
// a line `<!-- generated: NAME -->` and a line `<!-- end -->`. `tools/dev docs` writes them.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace laglab::test {

// The text of each region, by its name.
using Regions = std::map<std::string, std::string>;

inline std::vector<std::function<Regions()>>& region_makers() {
    static std::vector<std::function<Regions()>> makers;
    return makers;
}

// A file in this folder adds its regions with a constant: `const Generated tables(make_tables);`.
struct Generated {
    explicit Generated(std::function<Regions()> make) {
        region_makers().push_back(std::move(make));
    }
};

// The first row is the heading.
inline std::string markdown_table(const std::vector<std::vector<std::string>>& rows) {
    std::string text;
    for (const std::vector<std::string>& row : rows) {
        std::string rule = "|";
        text += "|";
        for (const std::string& cell : row) {
            text += cell.empty() ? " |" : " " + cell + " |";
            rule += "---|";
        }
        text += &row == rows.data() ? "\n" + rule + "\n" : "\n";
    }
    return text;
}

} // namespace laglab::test
