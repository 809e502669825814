#pragma once

#include "tools/playtest/archive.hpp"
#include "tools/playtest/guarded_server.hpp"
#include "tools/playtest/session.hpp"

namespace laglab::playtest {

// The page, and what it may ask for:
//
//     GET  feed?tab=&player=&beside=   lines of JSON, for as long as the tab stays
//     POST steps?tab=                  a list of steps
//     POST save
//     GET  reports/N
//
// Keeps the session and the archive until the server closes, which waits for every feed to end.
void add_routes(GuardedServer& server, Session& session, Archive& archive);

} // namespace laglab::playtest
