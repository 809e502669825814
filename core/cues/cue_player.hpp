#pragma once

#include "core/base/machine.hpp"

namespace laglab::core {

// The last step before a cue is seen. It holds back a cue that has yet to load.
class CuePlayer {
public:
    explicit CuePlayer(Machine& machine);

    void play(EventKind kind, ActorId actor, TagId cue, Serial serial, const Origin& origin);
    [[nodiscard]] bool has_player() const { return has_player_; }

private:
    struct Asset {
        bool is_loaded = false;
        std::vector<std::pair<Origin, Event>> waiting;
        Timer timer;
    };

    Machine& machine_;
    bool has_player_; // A dedicated server loads nothing.
    std::map<TagId, Asset> assets_;
};

} // namespace laglab::core
