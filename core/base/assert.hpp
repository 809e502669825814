// Assertions state the runtime's own invariants. One that fails is a bug in laglab: what a peer or
// a scenario can get wrong must be refused, and never asserted.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace laglab {

inline constexpr bool has_assertions = LAGLAB_ASSERTIONS != 0;
// Audits are the assertions that walk a whole list. An optimised build leaves them out.
#ifdef NDEBUG
inline constexpr bool has_audits = false;
#else
inline constexpr bool has_audits = has_assertions;
#endif

[[noreturn]] inline void fail_assertion(const char* file, int line, const char* condition) {
    (void)std::fprintf(stderr, "%s:%d: a bug in laglab: expected %s\n", file, line, condition);
    std::abort();
}

} // namespace laglab

#define LAGLAB_ASSERT(...)                                                                         \
    (!::laglab::has_assertions || (__VA_ARGS__)                                                    \
         ? void()                                                                                  \
         : ::laglab::fail_assertion(__FILE__, __LINE__, #__VA_ARGS__))
