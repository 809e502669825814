// The whole runtime, under everything that a scenario can do to its network.
#include "tests/properties/scenario_property.hpp"
#include "tests/support/files.hpp"

namespace laglab::test {
namespace {

std::string pick(const std::vector<std::string>& choices) {
    return choices.at(static_cast<std::size_t>(*whole_between(0, int(choices.size()) - 1)));
}

std::string up_to(int most, const std::string& unit, int least = 0) {
    return std::to_string(*whole_between(least, most)) + unit;
}

std::string any_link() {
    return "rtt: " + up_to(400, "ms") + ", jitter: " + up_to(80, "ms") +
           ", loss: " + up_to(50, "%") + ", burst: " + up_to(4, "") +
           ", duplicate: " + up_to(30, "%") + ", reorder: " + up_to(30, "%") +
           ", corrupt: " + up_to(10, "%") + ", bandwidth: " + pick({"unlimited", "64kbit/s"});
}

std::string any_mishap() {
    const std::string by = "by: " + pick({"a", "b", "c"}) + ", ";
    const std::string tap =
        by + "tap: " + pick({"Zap", "Rush", "Guard", "Slash"}) + ", every: 170ms, times: 5";
    return "  - {at: " + up_to(2500, "ms") + ", " +
           pick({tap, tap, by + "link: {" + any_link() + "}",
                 by + "outage: " + pick({"up", "down", "both"}) + ", for: " + up_to(900, "ms", 1),
                 "by: " + pick({"server", "a", "b"}) + ", freeze: " + up_to(900, "ms", 1),
                 by + "connection: " + pick({"join", "reconnect", "leave", "vanish"})}) +
           "}\n";
}

TEST(Property, StateConvergesWhateverTheNetworkDidAndWhoeverCameAndWent) {
    expect_property([] {
        std::string yaml = "include: [\"" + project_path("tests/properties/everything.yaml") +
                           "\"]\nduration: 3s\nseed: " + up_to(999'999, "") +
                           "\nnetwork: {protocol: " + pick({"udp", "udp", "tcp"}) + ", " +
                           any_link() + "}\nscript:\n";
        for (int steps = *whole_between(0, 16); steps > 0; --steps) {
            yaml += any_mishap();
        }
        assert_passes_with_one_digest(yaml);
    });
}

} // namespace
} // namespace laglab::test
