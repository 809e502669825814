#pragma once

namespace laglab {

// Starts to fetch the memory of something that is about to be used. One process that runs a
// hundred machines finds nothing of the next one in its cache, and fetching all at once is several
// times faster than waiting for each in turn.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
    __asm__ volatile(""); // Or else GCC drops the calls of a function that only prefetches.
#endif
}

} // namespace laglab
