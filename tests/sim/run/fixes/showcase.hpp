#pragma once

#include "sim/model/fix_info.hpp"
#include "tests/support/files.hpp"
#include "tests/support/watched.hpp"

#include <gmock/gmock.h>

namespace laglab::test {

inline std::string showcase_file(Fix fix) {
    return project_path("scenarios/fixes/" + std::string(sim::name_of(fix)) + ".yaml");
}

} // namespace laglab::test
