#include "core/cues/lasting_cues.hpp"

namespace laglab::core {
namespace {

// Unlike std::erase_if, it lets the test change a cue.
template <class Test>
void drop_cues(Actor& actor, Test is_over) {
    for (auto cue = actor.lasting_cues.begin(); cue != actor.lasting_cues.end();) {
        cue = is_over(*cue) ? actor.lasting_cues.erase(cue) : std::next(cue);
    }
}

std::size_t cue_slot_of(const ReplicatedState& state, Serial serial) {
    return static_cast<std::size_t>(std::ranges::find(state.cues, serial, &CueState::serial) -
                                    state.cues.begin());
}

} // namespace

Serial LastingCues::add(Actor& actor, TagId cue, const CueOptions& options, const Origin& origin) {
    if (actor.is_system_culled()) {
        return Serial::none;
    }
    if (options.replicates && !machine_.is_server() && !keys_.is_pending(origin.key)) {
        machine_.leave_to_server(origin, Unpredicted::cue_outside_window, actor.id, cue);
        return Serial::none;
    }
    if (actor.lasting_cues.size() >= cue_slots_max) {
        throw RuleError("'" + actor.definition.name + "' has more than " +
                        std::to_string(cue_slots_max) + " lasting cues");
    }
    LastingCue added{cue, origin, options};
    if (options.replicates) {
        actor.on_server([&](ReplicatedState& state) {
            added.serial = machine_.next_serial();
            state.cues.edit(cue_slot_of(state, Serial::none)) = {added.serial, cue, origin.key,
                                                                 origin.activation};
            actor.answers_a_key |= origin.key && origin.key.issuer != MachineId::server;
            actor.is_update_forced = true;
            actor.flush_dormancy();
        });
    } else {
        added.origin = origin.with(Cause::local).without_key();
    }
    if (origin.activation && options.is_removed_on_end) {
        holders_[origin.activation][actor.id] = &actor;
    }
    actor.lasting_cues.push_back(added);
    play(EventKind::cue_on_active, actor, added, added.origin.cause);
    play(EventKind::cue_added, actor, added, added.origin.cause);
    return added.serial;
}

void LastingCues::remove(Actor& actor, TagId cue, const Origin& origin) {
    const auto is_meant = [&](const LastingCue& held) {
        return held.cue == cue && !held.is_hidden && !held.is_released;
    };
    auto found = std::ranges::find_if(actor.lasting_cues, [&](const LastingCue& held) {
        return is_meant(held) && held.origin.activation == origin.activation;
    });
    if (found == actor.lasting_cues.end()) {
        found = std::ranges::find_if(actor.lasting_cues, is_meant);
    }
    if (found != actor.lasting_cues.end() && release(actor, *found, origin)) {
        actor.lasting_cues.erase(found);
    }
}

void LastingCues::end_ability(const Origin& origin) {
    const auto holders = holders_.extract(origin.activation);
    if (holders.empty()) {
        return;
    }
    for (const auto& holder : holders.mapped()) {
        drop_cues(*holder.second, [&](LastingCue& cue) {
            return cue.origin.activation == origin.activation && cue.options.is_removed_on_end &&
                   !cue.is_hidden && release(*holder.second, cue, origin);
        });
    }
}

bool LastingCues::release(Actor& actor, LastingCue& cue, const Origin& origin) {
    if (machine_.is_server() || !cue.options.replicates || cue.is_stranded) {
        stop(actor, cue, cue.options.replicates ? origin.cause : Cause::local);
        return true;
    }
    if (keys_.is_pending(origin.key)) {
        play(EventKind::cue_removed, actor, cue, Cause::predicted);
        cue.removed_by = origin.key;
        cue.is_hidden = true;
    } else {
        cue.is_released = cue.is_prediction();
    }
    return false;
}

void LastingCues::clear(Actor& actor, Cause cause) {
    for (const LastingCue& cue : std::exchange(actor.lasting_cues, {})) {
        stop(actor, cue, cause);
    }
}

void LastingCues::clear_own(Actor& actor, Cause cause) {
    drop_cues(actor, [&](const LastingCue& cue) {
        if (cue.serial == Serial::none) {
            stop(actor, cue, cause);
        }
        return cue.serial == Serial::none;
    });
}

void LastingCues::receive(Authority authority, Actor& actor, std::size_t slot,
                          const CueState& state) {
    const Serial before = std::exchange(actor.state(authority).cues.edit(slot), state).serial;
    if (before == state.serial) {
        return;
    }
    drop_cues(actor, [&](const LastingCue& cue) {
        const bool has_gone = before != Serial::none && cue.serial == before;
        if (has_gone) {
            stop(actor, cue, Cause::replicated);
        }
        return has_gone;
    });
    if (state.serial == Serial::none) {
        return;
    }
    const auto twin = std::ranges::find_if(actor.lasting_cues, [&](const LastingCue& cue) {
        return cue.is_prediction() && cue.cue == state.cue && cue.origin.key == state.key;
    });
    if (twin != actor.lasting_cues.end()) {
        twin->serial = state.serial;
        twin->is_stranded = twin->is_released = false;
        return;
    }
    actor.lasting_cues.push_back({state.cue,
                                  {Cause::replicated, state.key, state.activation},
                                  {.is_removed_on_end = false},
                                  state.serial});
    play(EventKind::cue_added, actor, actor.lasting_cues.back(), Cause::replicated);
}

void LastingCues::undo(Actor& actor, PredictionKey rejected) {
    drop_cues(actor, [&](LastingCue& cue) {
        if (cue.is_prediction() && cue.origin.key == rejected) {
            stop(actor, cue, Cause::rejection);
            return true;
        }
        if (cue.removed_by == rejected) {
            cue.removed_by = {};
            cue.is_hidden = false;
            cue.is_released = cue.is_prediction() && cue.options.is_removed_on_end;
            play(EventKind::cue_added, actor, cue, Cause::rejection);
        }
        return false;
    });
}

void LastingCues::undo(Actor& actor, ActivationId rejected) {
    drop_cues(actor, [&](const LastingCue& cue) {
        const bool is_undone = cue.is_stranded && cue.origin.activation == rejected;
        if (is_undone) {
            stop(actor, cue, Cause::rejection);
        }
        return is_undone;
    });
}

// As with an effect's cue, GAS counts on the server's copy to end it.
void LastingCues::catch_up(Actor& actor, PredictionKey key) {
    drop_cues(actor, [&](LastingCue& cue) {
        if (cue.removed_by == key) {
            cue.removed_by = {};
        }
        if (!cue.is_prediction() || cue.origin.key != key) {
            return false;
        }
        cue.is_stranded = true;
        if (cue.is_released) {
            stop(actor, cue, Cause::catch_up);
        }
        return cue.is_released || cue.is_hidden;
    });
}

void LastingCues::stop(Actor& actor, const LastingCue& cue, Cause cause) {
    if (cue.serial != Serial::none) {
        actor.on_server([&](ReplicatedState& state) {
            state.cues.edit(cue_slot_of(state, cue.serial)) = {};
            actor.is_update_forced = true;
            actor.flush_dormancy();
        });
    }
    if (!cue.is_hidden) {
        play(EventKind::cue_removed, actor, cue, cause);
    }
}

void LastingCues::play(EventKind kind, const Actor& actor, const LastingCue& cue, Cause cause) {
    player_.play(kind, actor.id, cue.cue, cue.serial, cue.origin.with(cause));
}

} // namespace laglab::core
