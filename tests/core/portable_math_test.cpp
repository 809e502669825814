#include "core/base/portable_math.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace laglab::test {
namespace {

TEST(PortableMath, AgreesWithTheCLibraryToTwelveDigits) {
    for (int step = -2000; step <= 2000; ++step) {
        const double x = step * 0.0137;
        EXPECT_NEAR(portable::sin(x), std::sin(x), 1e-12) << x;
        EXPECT_NEAR(portable::cos(x), std::cos(x), 1e-12) << x;
        EXPECT_NEAR(portable::atan2(x, -3), std::atan2(x, -3), 1e-12) << x;
        EXPECT_NEAR(portable::atan2(0.5, x), std::atan2(0.5, x), 1e-12) << x;
        EXPECT_NEAR(portable::exp(x) / std::exp(x), 1, 1e-12) << x;
        EXPECT_NEAR(portable::log(std::exp(x)), x, 1e-12) << x;
    }
}

TEST(PortableMath, KeepsTheEdgeCases) {
    EXPECT_EQ(portable::sin(0), 0);
    EXPECT_EQ(portable::cos(0), 1);
    EXPECT_EQ(portable::atan2(0, 0), 0);
    EXPECT_EQ(portable::exp(0), 1);
    EXPECT_EQ(portable::log(1), 0);
    EXPECT_TRUE(std::isinf(portable::exp(1e9)));
    EXPECT_TRUE(std::isnan(portable::log(-1)));
    EXPECT_TRUE(std::isnan(portable::sin(HUGE_VAL)));
}

} // namespace
} // namespace laglab::test
