// The playtest's page, in headless Chromium, with the browser's own key and mouse events.
#include "sim/base/files/files.hpp"
#include "tests/tools/playtest/hosted.hpp"
#include "tools/browser/browser.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

using browser::Tab;
using testing::HasSubstr;

std::string text_in(const std::string& selector) {
    return "document.querySelector('" + selector + "').textContent";
}

std::string ammo_in(const std::string& pane) {
    return "Number(" + text_in("#" + pane + " [data-attribute=Ammo] b") + ")";
}

class PlaytestPage : public testing::Test {
public:
    void SetUp() override {
        if (!sim::is_file(browser::program)) {
            GTEST_SKIP() << "these need " << browser::program << ", which tools/dev test installs";
        }
    }

    TempFolder profile;
};

TEST_F(PlaytestPage, ShowsAPredictionAndItsRollbackAndSavesWhatReplaysToTheSameDigest) {
    browser::Browser chromium(profile.path());
    Hosted hosted(firing_range);
    Tab tab(chromium, hosted.address);
    const auto await_ammo = [&](int own, int servers, int keys_in_flight) {
        tab.await(ammo_in("own") + " === " + std::to_string(own) + " && " + ammo_in("beside") +
                  " === " + std::to_string(servers) + " && " + text_in("#in-flight") + " === '" +
                  std::to_string(keys_in_flight) + "'");
    };
    await_ammo(100, 100, 0);
    tab.await(text_in("#rtt-value") + " === '300ms'");

    // A busy browser may paint nothing in the 150 ms for which a shot is ahead of the server, so
    // the link is cut until the page has shown that.
    const Visitor knobs(hosted, "knobs");
    const auto fire_ahead_of_the_server = [&](int ammo) {
        EXPECT_EQ(knobs.play(R"([{"by": "p1", "link": {"outage": true}}])"), "");
        tab.tap("KeyF");
        await_ammo(ammo - 1, ammo, 1);
        EXPECT_EQ(knobs.play(R"([{"by": "p1", "link": {"outage": false}}])"), "");
    };
    fire_ahead_of_the_server(100);
    await_ammo(99, 99, 0);

    tab.click("#reject");
    tab.await("document.querySelector('#reject.armed')");
    fire_ahead_of_the_server(99);
    await_ammo(99, 99, 0);
    tab.await("document.querySelector('.card.rollback') && !document.querySelector('.armed')");
    EXPECT_THAT(tab.evaluate(text_in("#banner.rollback")).get<std::string>(),
                HasSubstr("it was told to reject the next activation"));
    EXPECT_THAT(tab.evaluate(text_in(".card.rollback")).get<std::string>(),
                testing::AllOf(HasSubstr("Fire rolled back"), HasSubstr("Ammo is now 99")));

    tab.click("#save");
    tab.await("document.querySelector('#saved-folder')");
    const std::string digest = verdict_on("replay", hosted.saved("trace.jsonl"))["digest"];
    EXPECT_THAT(tab.evaluate(text_in("#notice .exact")).get<std::string>(), HasSubstr(digest));
    EXPECT_THAT(sim::read_file(hosted.saved("trace.jsonl")), HasSubstr(R"("reason":"forced")"));
    EXPECT_THAT(
        tab.evaluate("fetch(document.querySelector('#notice a').href).then((r) => r.text())")
            .get<std::string>(),
        HasSubstr(digest));

    EXPECT_EQ(tab.evaluate(text_in("#name")), R"(<img src=x onerror="window.injected=1">)");
    EXPECT_EQ(tab.evaluate("document.querySelectorAll('img, .name b').length"), 0);
    EXPECT_EQ(hosted.interrupt(), 0);
    tab.await("document.body.classList.contains('ended')");
}

TEST_F(PlaytestPage, KeepsItsPlayerOverAReloadAndLetsGoOfItsKeysWithTheFocus) {
    browser::Browser chromium(profile.path());
    const Hosted hosted(firing_range);
    auto first = std::make_unique<Visitor>(hosted, "first");
    first->await("hello");
    Tab tab(chromium, hosted.address);
    tab.await(text_in("#own-name") + " === 'What p2 sees' && " + ammo_in("own") + " === 100");

    tab.key("KeyC", true);
    tab.key("KeyW", true);
    first->await(R"("event":"ability-activated")");
    tab.await("document.querySelector('.slot.running')");
    tab.evaluate("dispatchEvent(new Event('blur'))");
    first->await(R"("event":"ability-ended")");
    tab.await("!document.querySelector('kbd.held')");
    tab.tap("KeyF");
    tab.await(ammo_in("beside") + " === 99");

    // Even though the first player is free by then.
    first.reset();
    tab.await(text_in(".player .driver") + " === 'bot'");
    tab.evaluate("window.isOld = true");
    tab.call("Page.reload");
    tab.await("!window.isOld && " + ammo_in("own") + " === 99");
    EXPECT_EQ(tab.evaluate(text_in("#own-name")), "What p2 sees");

    tab.await(text_in("#rtt-value") + " === '300ms'");
    tab.click("#rtt");
    tab.await(text_in(".player.chosen .summary") + " === '500ms, 0%'");
    EXPECT_EQ(tab.evaluate(text_in(".player .summary")), "300ms, 0%");
}

TEST_F(PlaytestPage, ReportsAFaultOfItsOwnAsAnErrorAndPlaysOn) {
    browser::Browser chromium(profile.path());
    const Hosted hosted(firing_range);
    Tab tab(chromium, hosted.address);
    tab.await(ammo_in("own") + " === 100");

    tab.evaluate(R"(
        addEventListener('error', (event) => { window.reported = event.message; });
        const request = requestAnimationFrame;
        window.requestAnimationFrame = (paint) => {
          window.requestAnimationFrame = request;
          request(paint);
          throw new Error('planted');
        };
        true)");
    tab.await("window.reported?.includes('planted')");
    tab.tap("KeyF");
    tab.await(ammo_in("beside") + " === 99");
}

} // namespace
} // namespace laglab::test
