// Game code that runs outside any ability: an RPC, or a property's notify.
#pragma once

#include "core/abilities/caller.hpp"

namespace laglab::core {

// Each of these is on the caller's actor.
// Sends it to the machines that it is for, and runs it here if this is one of them.
void call_rpc(const Caller& caller, RpcId rpc, float value);
void run_rpc(const Caller& caller, RpcId rpc, float value);
void run_notify(const Caller& caller, PropertyId property, float before);

} // namespace laglab::core
