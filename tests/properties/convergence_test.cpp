#include "tests/properties/scenario_property.hpp"
#include "tests/support/files.hpp"

namespace laglab::test {
namespace {

rc::Gen<std::string> one_of(std::vector<std::string> choices) {
    return rc::gen::resize(rc::kNominalSize, rc::gen::elementOf(std::move(choices)));
}

std::string random_step() {
    const std::string actor = *one_of({"a", "a", "b", "c", "host", "boss"});
    const std::string ability = *one_of({"Zap", "Rush", "Guard", "Slash", "Ritual", "Shoot", "Leap",
                                         "Trance", "Show", "Chill", "Juggle"});
    const std::string effect =
        *one_of({"Stun", "Burn", "Haste", "Might", "Ward", "Cleanse", "Hit", "Frost", "Seep"});
    const std::string by_actor = "by: " + actor + ", ";
    const std::string client = *one_of({"a", "b", "c"});
    return "  - {at: " + std::to_string(*whole_between(0, 2000) + (5000 * *whole_between(0, 1))) +
           "ms, " +
           *one_of(
               {by_actor + "tap: " + ability,
                by_actor + "tap: " + ability + ", every: 110ms, times: 4",
                by_actor + "press: " + ability, by_actor + "release: " + ability,
                by_actor + "cancel: " + ability,
                by_actor + *one_of({"confirm: Ritual", "confirm: Juggle", "decline: Juggle"}),
                "by: server, " + *one_of({"drop_notify", "double_notify"}) +
                    ": Event.Strike, for: " + actor,
                by_actor + *one_of({"move: [1, 1]", "move: stop", "walk_to: [0, 3m]", "aim: b",
                                    "aim: boss"}),
                "by: server, apply: " + effect + ", to: " + actor,
                "by: boss, apply: " + effect + ", to: " + actor,
                "by: server, teleport: " + *one_of({"[9m, 9m]", "[-9m, -9m]"}) + ", for: " + actor,
                "by: server, apply: " + effect + ", to: door",
                "by: server, remove: " + effect + ", from: " + actor,
                "by: server, " +
                    *one_of({"revoke: " + ability + ", from: ", "grant: " + ability + ", to: ",
                             "remove_set: Weapon, from: ", "add_set: Weapon, to: "}) +
                    actor,
                "by: " + client + ", go: " + *one_of({"offline", "online", "online"})}) +
           "}\n";
}

// The link heals when gameplay stops.
TEST(Property, AnyRunConvergesOnceTheLinkHeals) {
    expect_property([] {
        std::string yaml = "include: [\"" + project_path("tests/properties/everything.yaml") +
                           "\"]\n" + "duration: " + std::to_string(*whole_between(2000, 8000)) +
                           "ms\nseed: " + std::to_string(*whole_between(1, 1'000'000)) +
                           "\nnetwork: {rtt: " + std::to_string(*whole_between(0, 600)) +
                           "ms, jitter: " + std::to_string(*whole_between(0, 150)) +
                           "ms, loss: " + std::to_string(*whole_between(0, 60)) + "%}\nscript:\n";
        for (const std::string& step :
             *rc::gen::container<std::vector<std::string>>(rc::gen::exec(random_step))) {
            yaml += step;
        }
        assert_passes_with_one_digest(yaml);
    });
}

} // namespace
} // namespace laglab::test
