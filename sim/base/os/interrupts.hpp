// Ctrl-C, and the system's other requests to end.
#pragma once

namespace laglab::sim::os {

// From now on they are only noted, so that the work can be ended in order.
void defer_interrupts();
bool is_interrupted();
// From now on they end this process at once.
void stop_deferring_interrupts();
// If one was noted, ends this process as it would have.
void exit_if_interrupted();

} // namespace laglab::sim::os
