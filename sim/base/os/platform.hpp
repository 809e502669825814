// What the code on libuv needs from each system's folder. It is private to sim/base/os.
#pragma once

#include <string>

namespace laglab::sim::os {

// Returns a result of libuv's, or throws std::system_error if it is an error.
int checked(int result, const std::string& what);

// What Channel::to_parent promises.
void tie_to_parent();

} // namespace laglab::sim::os
