// What the playtest's HTTP side refuses.
#include "tests/tools/playtest/hosted.hpp"

#include <gmock/gmock.h>
#include <httplib.h>

#include <csignal>

namespace laglab::test {
namespace {

using testing::HasSubstr;

TEST(PlaytestGuard, ServesOnlySmallRequestsWithTheTokenFromItsOwnPage) {
    const Hosted hosted(firing_range);
    const std::string port = std::to_string(hosted.port);
    httplib::Client client("127.0.0.1", hosted.port);
    client.set_read_timeout(std::chrono::seconds(60));
    const auto status_of = [&](const std::string& path, const httplib::Headers& headers = {}) {
        const httplib::Result result = client.Get(path, headers);
        return result ? result->status : 0;
    };
    EXPECT_EQ(status_of(hosted.path), 200);
    EXPECT_EQ(status_of(hosted.path, {{"Host", "localhost:" + port}}), 200);
    EXPECT_EQ(status_of(hosted.path, {{"Origin", "http://127.0.0.1:" + port}}), 200);
    EXPECT_EQ(status_of(hosted.path + "sim/report/page/common/dom.js"), 200);

    std::string wrong = hosted.path;
    wrong[wrong.size() - 2] = 'x';
    EXPECT_EQ(status_of(wrong), 403);
    EXPECT_EQ(status_of("/"), 403);
    EXPECT_EQ(status_of("/feed?tab=a"), 403);
    EXPECT_EQ(status_of(hosted.path, {{"Host", "other.test:" + port}}), 403);
    EXPECT_EQ(status_of(hosted.path, {{"Origin", "http://other.test"}}), 403);
    EXPECT_EQ(status_of(hosted.path, {{"Origin", "null"}}), 403);
    EXPECT_EQ(status_of(hosted.path + "../game.yaml"), 404);
    EXPECT_EQ(status_of(hosted.path + "reports/1"), 404);
    EXPECT_EQ(status_of(hosted.path + "feed"), 400);
    EXPECT_EQ(status_of(hosted.path, {{"Content-Length", "20000"}}), 413);
    EXPECT_EQ(status_of(hosted.path, {{"Transfer-Encoding", "chunked"}}), 411);
    EXPECT_EQ(status_of(hosted.path, {{"Range", "bytes=999999-"}}), 416);

    // The connection may be cut before the refusal can be read.
    const auto is_refused = testing::AnyOf(0, 400, 413);
    httplib::Headers many;
    while (many.size() < 100) {
        many.emplace("X-Padding", std::string(1000, 'x'));
    }
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    EXPECT_THAT(status_of(hosted.path, many), is_refused);
    const httplib::Result large =
        client.Post(hosted.path + "steps?tab=a", "[" + std::string(20000, ' ') + "]", "text/plain");
    EXPECT_THAT(large ? large->status : 0, is_refused);
    EXPECT_EQ(status_of(hosted.path), 200);
}

TEST(PlaytestGuard, EndsAConnectionWithItsRefusalAndCompressesNoPage) {
    const Hosted hosted(firing_range);
    httplib::Client client("127.0.0.1", hosted.port);
    client.set_read_timeout(std::chrono::seconds(60));
    client.set_keep_alive(true);
    const httplib::Result refusal = client.Get("/");
    ASSERT_TRUE(refusal);
    EXPECT_EQ(refusal->get_header_value("Connection"), "close");
    const httplib::Result page = client.Get(hosted.path, {{"Accept-Encoding", "br, gzip"}});
    ASSERT_TRUE(page);
    EXPECT_FALSE(page->has_header("Content-Encoding"));
    EXPECT_THAT(page->body, HasSubstr("</html>"));
}

TEST(PlaytestGuard, PlaysNoStepOfARequestThatHasABadOne) {
    const Hosted hosted(firing_range);
    Visitor tab(hosted, "a");
    tab.await("hello");
    EXPECT_THAT(tab.play(R"([{"tap": "Break"}, {"tap": "Fier"}])"),
                HasSubstr("did you mean 'Fire'"));
    EXPECT_THAT(tab.play(R"([{"add_tag": "New"}])"), HasSubstr("add_tag"));
    EXPECT_THAT(tab.play(R"([{"by": "p1", "link": {"loss": "200%"}}])"), HasSubstr("200%"));
    EXPECT_THAT(tab.play(R"([{"aim": [1e30, 0]}])"), HasSubstr("at most 10000m"));
    EXPECT_THAT(tab.play("[1]"), HasSubstr("a list of steps"));
    EXPECT_THAT(tab.play("[{"), HasSubstr("parse error"));
    EXPECT_THAT(tab.play(std::string(5000, '[')), HasSubstr("nested too deeply"));
    // Break would have ended the match, or at the least have taken the first key.
    EXPECT_EQ(tab.play(R"([{"tap": "Fire"}])"), "");
    EXPECT_THAT(tab.await("key-opened").dump(), testing::Not(HasSubstr(R"(["p1",2])")));
    EXPECT_THAT(tab.await("key-caught-up").dump(), HasSubstr(R"(["p1",1])"));
}

} // namespace
} // namespace laglab::test
