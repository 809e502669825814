#include "sim/checks/finding_kind.hpp"

#include "embedded/check_list.hpp"

#include <algorithm>
#include <map>

namespace laglab::sim {
namespace {

struct CheckRegistry {
    std::vector<FindingKindInfo> kinds;
    std::vector<CheckEntry> checks;
};

const CheckRegistry& check_registry() {
    static const CheckRegistry registry = [] {
        CheckRegistry all;
        std::map<FindingKind, CheckEntry> by_first_kind;
        for (const auto describe : checks::describers) {
            const std::size_t first = all.kinds.size();
            CheckEntry check = describe(all.kinds);
            by_first_kind.emplace(all.kinds.at(first).kind, std::move(check));
        }
        for (const auto& [kind, check] : by_first_kind) {
            all.checks.push_back(check);
        }
        std::ranges::sort(all.kinds, {}, &FindingKindInfo::kind);
        for (std::size_t number = 0; const FindingKindInfo& info : all.kinds) {
            if (index_of(info.kind) != number++) {
                throw std::logic_error(std::string(info.name) + " must take the next free number");
            }
        }
        return all;
    }();
    return registry;
}

} // namespace

std::span<const FindingKindInfo> finding_kinds() {
    return check_registry().kinds;
}

std::span<const CheckEntry> check_entries() {
    return check_registry().checks;
}

} // namespace laglab::sim
