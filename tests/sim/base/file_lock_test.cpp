#include "sim/base/os/file_lock.hpp"
#include "tests/support/program.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <thread>

namespace laglab::test {
namespace {

using sim::os::FileLock;

TEST(FileLock, HasOneHolderAtATimeAndLeavesNothingBehind) {
    const TempFolder folder;
    auto first = FileLock::try_take(folder.path());
    EXPECT_TRUE(first);
    EXPECT_FALSE(FileLock::try_take(folder.path()));
    EXPECT_FALSE(FileLock::try_take(folder.path() + "/."));
    first.reset();
    EXPECT_TRUE(FileLock::try_take(folder.path()));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(FileLock, LosesNoChangeOfThoseWhoWaitForIt) {
    TempFolder folder;
    const auto append = [&] {
        for (int round = 0; round < 100; ++round) {
            const auto lock = FileLock::wait_for(folder.path());
            folder.write("tally", folder.read("tally") + "x");
        }
    };
    std::thread other(append);
    append();
    other.join();
    EXPECT_EQ(folder.read("tally").size(), 200);
}

TEST(FileLock, DoesNotPassToAChild) {
    const TempFolder folder;
    const auto lock = FileLock::wait_for(folder.path());
    Program child({"-l", "/proc/self/fd"}, "/bin/ls");
    EXPECT_EQ(child.finish(), 0);
    EXPECT_THAT(child.out(), testing::Not(testing::HasSubstr(folder.path())));
}

TEST(FileLock, NamesAPathThatIsNotThere) {
    const TempFolder folder;
    EXPECT_THAT([&] { FileLock::wait_for(folder.path() + "/gone"); },
                testing::ThrowsMessage<std::system_error>(testing::HasSubstr("/gone")));
}

} // namespace
} // namespace laglab::test
