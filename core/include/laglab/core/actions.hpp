// What game code can do for an actor, in an ability or in the handler of an RPC or a property.
#pragma once

#include <laglab/core/world.hpp>

#include <span>

namespace laglab {

namespace core {
struct Caller;
} // namespace core

// A loose tag is on one machine alone, or is the server's and goes to clients.
enum class TagScope : std::uint8_t { local, replicated };

struct CueOptions {
    bool replicates = true;        // If not, it plays on this machine alone, and needs no window.
    bool is_removed_on_end = true; // Whether a lasting one goes with the ability that added it.
};

struct CommitOptions {
    std::vector<CallerValue> set_by_caller{}; // For the cost and the cooldown.
    // Added to those that the cooldown grants. The default is the ability's `cooldown_tags`.
    std::optional<std::vector<TagId>> cooldown_tags{};
};

// Any call may throw RuleError.
class Actions : public World {
public:
    // A client predicts these inside a window, and otherwise leaves them to the server.
    AppliedEffect apply(EffectId effect, ActorId to, const EffectOptions& options = {});
    AppliedEffect apply_spec(const EffectSpec& spec, ActorId to);
    // To each actor among the targets. Some versions of the engine capture the source again.
    void apply_spec_to_targets(const EffectSpec& spec, std::span<const Target> targets);
    void cue(TagId cue) { cue_on(cue, actor()); }
    void cue_on(TagId cue, ActorId on, const CueOptions& options = {});
    void add_cue(TagId cue, ActorId on, const CueOptions& options = {});
    // Ends one that `add_cue` began: the caller's own, or else the oldest.
    void remove_cue(TagId cue, ActorId from);

    // Captures this actor's level, position, tags and snapshot attributes, for a later application.
    [[nodiscard]] EffectSpec make_spec(EffectId effect, const EffectOptions& options = {});

    // A client leaves these to the server.
    // The first three take that many stacks from each instance that they mean, or else all.
    void remove(EffectId effect, ActorId from, std::optional<std::uint16_t> stacks = {});
    void remove(const AppliedEffect& applied, std::optional<std::uint16_t> stacks = {});
    // The effects that the tag describes, by their own tags or those that they grant.
    void remove_by_tag(TagId tag, ActorId from, std::optional<std::uint16_t> stacks = {});
    void set_granted(AbilityId ability, ActorId to, bool granted,
                     std::optional<float> level = std::nullopt);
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
