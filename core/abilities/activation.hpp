#pragma once

#include "core/abilities/tasks.hpp"

namespace laglab::core {

// What a body can ask of the other abilities on its machine.
class ActivationHost {
public:
    virtual ~ActivationHost() = default;
    virtual bool activate(Actor& actor, AbilityId ability, const Origin& origin) = 0;
    virtual void cancel(Actor& actor, AbilityId ability, const Origin& origin) = 0;
    virtual void send_event(Actor& to, const GameplayEvent& event) = 0;
};

// One run of an ability on one machine: its body, its tasks, and its life from start to end.
class Activation final : public Ability {
public:
    enum class Ending : std::uint8_t { ended, cancelled };

    Activation(const Systems& systems, ActivationHost& host, ActivationRef ref, PredictionKey key);
    Activation(const Activation&) = delete;
    Activation& operator=(const Activation&) = delete;
    ~Activation() override;

    // Runs the body, in the activation key's window, until it first suspends.
    void start(const BodyFactory* make_body, Cause cause);
    // Cleans up at once and only once. The other machine is told, unless it was the cause.
    void finish(Ending ending, Cause cause, SourceLine line = {});

    [[nodiscard]] const ActivationRef& ref() const { return ref_; }
    Tasks& tasks() { return tasks_; }

    [[nodiscard]] ActivationId id() const override { return ref_.id; }
    [[nodiscard]] ActorId actor() const override { return ref_.actor; }
    [[nodiscard]] MachineId machine() const override { return systems_.machine.id; }
    [[nodiscard]] Time now() const override { return systems_.machine.now; }
    [[nodiscard]] bool is_local() const override { return actor_.is_local; }
    [[nodiscard]] bool has_ended() const override { return has_ended_; }
    [[nodiscard]] float attribute(AttributeId attribute, ActorId of) const override;
    [[nodiscard]] bool has_tag(TagId tag, ActorId of) const override;

    bool commit() override;
    void apply(EffectId effect, ActorId to) override;
    void cue(TagId cue) override;
    void remove(EffectId effect, ActorId from) override;
    void add_loose_tag(TagId tag) override { count_loose_tag(tag, 1); }
    void remove_loose_tag(TagId tag) override { count_loose_tag(tag, -1); }
    void send_event(const GameplayEvent& event, ActorId to) override;
    bool activate(AbilityId ability) override;
    void cancel(AbilityId ability) override;
    void cancel() override { finish(Ending::cancelled, Cause::local, line_); }
    void end() override { finish(Ending::ended, Cause::local, line_); }

    Task delay(Duration duration) override { return tasks_.delay(duration); }
    Task montage(MontageId montage) override { return tasks_.montage(montage, origin()); }
    Task event(TagId tag) override { return tasks_.event(tag); }
    Task net_sync() override { return tasks_.net_sync(origin()); }
    Task input_press() override { return tasks_.input_press(); }
    Task input_release(std::optional<Duration> auto_after) override {
        return tasks_.input_release(auto_after, origin());
    }
    Task target_data(std::vector<Target> targets) override {
        return tasks_.target_data(std::move(targets), origin());
    }

    std::optional<Awaited> try_await(std::span<const Task> tasks) override;
    void set_line(SourceLine line) override { line_ = line; }

private:
    void run_body();
    void count_loose_tag(TagId tag, int change);
    [[nodiscard]] Origin origin() const;
    // False where the owner only shadows a run that the server started, outside any window.
    [[nodiscard]] bool has_side_effects() const;

    const Systems& systems_;
    ActivationHost& host_;
    Actor& actor_;
    const AbilityDefinition& definition_;
    ActivationRef ref_;
    PredictionKey key_;
    bool runs_on_both_;
    Tasks tasks_;
    SourceLine line_;
    Window* window_ = nullptr; // Set while the body is on the stack.
    bool has_ended_ = false;
    std::unique_ptr<AbilityBody> body_;
};

} // namespace laglab::core
