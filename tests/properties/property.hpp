#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>

namespace laglab::test {

// Checks a property on the same cases in every run. Set RC_PARAMS to try others, or more.
template <class Property>
void expect_property(Property property) {
    setenv("RC_PARAMS", "seed=1 max_success=200", 0);
    EXPECT_TRUE(rc::check(property));
}

// From `low` to `high`, both included, even in the first and smallest cases.
inline rc::Gen<int> whole_between(int low, int high) {
    return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

} // namespace laglab::test
