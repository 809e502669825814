#include "sim/base/os/process.hpp"
#include "tests/support/program.hpp"

#include <gtest/gtest.h>

#include <csignal>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;

TEST(ChildProcess, ItsChannelCarriesFarMoreThanAPipeHoldsWithoutBlocking) {
    sim::os::EventLoop loop;
    sim::os::Child child(loop, "/bin/sh", {"sh", "-c", "exec cat <&3 >&4"});
    net::Bytes sent;
    while (sent.size() < 1'000'000) {
        sent.push_back(static_cast<std::byte>(sent.size() % 251));
    }
    child.channel().write(sent);
    net::Bytes returned;
    ASSERT_TRUE(eventually([&] {
        loop.wait(10ms);
        net::Bytes more;
        const bool is_open = child.channel().read(more);
        returned.insert(returned.end(), more.begin(), more.end());
        return !is_open || returned.size() >= sent.size();
    }));
    EXPECT_TRUE(returned == sent);
}

TEST(ChildProcess, WritingToOneThatHasExitedDoesNoHarm) {
    const auto before = std::signal(SIGPIPE, SIG_DFL);
    sim::os::EventLoop loop;
    sim::os::Child child(loop, "/bin/sh", {"sh", "-c", "exit 5"});
    ASSERT_TRUE(eventually([&] { return child.await_exit() == "exited with status 5"; }));
    child.channel().write(net::Bytes(10));
    loop.wait();
    net::Bytes bytes;
    EXPECT_FALSE(child.channel().read(bytes));
    std::ignore = std::signal(SIGPIPE, before);
}

} // namespace
} // namespace laglab::test
