// What game code can do for an actor, in an ability or in the handler of an RPC or a property.
#pragma once

#include <laglab/core/world.hpp>

namespace laglab {

namespace core {
struct Caller;
} // namespace core

// A loose tag is on one machine alone, or is the server's and goes to clients.
enum class TagScope : std::uint8_t { local, replicated };

// Any call may throw RuleError.
class Actions : public World {
public:
    // A client predicts these inside a window, and otherwise leaves them to the server.
    void apply(EffectId effect, ActorId to, const EffectOptions& options = {});
    void cue(TagId cue) { cue_on(cue, actor()); }
    void cue_on(TagId cue, ActorId on);

    // A client leaves these to the server. The first removes every instance.
    void remove(EffectId effect, ActorId from);
    void set_granted(AbilityId ability, ActorId to, bool granted);
    void set_has_set(AttributeSetId set, ActorId of, bool present);
    void set_base(AttributeId attribute, ActorId of, float value);
    // Lets a dormant actor have one update.
    void flush_dormancy(ActorId of);

    // Adds to the count of a loose tag, which stops at 0. A rejection does not undo it.
    void change_tag(TagId tag, int count, TagScope scope);
    void add_loose_tag(TagId tag) { change_tag(tag, 1, TagScope::local); }
    void remove_loose_tag(TagId tag) { change_tag(tag, -1, TagScope::local); }
    void send_event(const GameplayEvent& event, ActorId to);
    // On a client, it lasts until the server sends another value. A rejection does not undo it.
    void set_property(PropertyId property, float value, ActorId of);
    // Runs it on the machines that it is for. Those that this machine cannot reach are left out.
    void rpc(RpcId rpc, float value, ActorId on);

    // Tries an ability of the same actor, under a dependent key inside a window.
    bool activate(AbilityId ability);
    // Cancels every activation of that ability on the same actor.
    void cancel(AbilityId ability);
    // The same two, for each granted ability that has the tag, or one under it, among its `tags`.
    // The first is true if any started.
    bool activate_by_tag(TagId tag);
    void cancel_by_tag(TagId tag, const std::vector<TagId>& exceptions = {});

    // For adapters: the line that events of the next calls will carry.
    virtual void set_line(SourceLine line) = 0;

private:
    virtual core::Caller caller() = 0;
};

} // namespace laglab
