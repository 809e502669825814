#pragma once

#include "core/abilities/combo.hpp"
#include "core/tasks/local_tasks.hpp"
#include "core/tasks/signal_tasks.hpp"

namespace laglab::core {

// What a body can ask of the other abilities on its machine.
class ActivationHost {
public:
    virtual ~ActivationHost() = default;
    virtual bool activate(Actor& actor, AbilityId ability, const Origin& origin,
                          const Launch& launch) = 0;
    virtual void cancel(Actor& actor, AbilityId ability, const Origin& origin) = 0;
};

// One run of an ability on one machine, from its start to its end. It is also what the body sees:
// `activation.cpp` holds its life, and `activation_calls.cpp` what the body can do.
class Activation final : public WorldView<Ability> {
public:
    enum class Ending : std::uint8_t { ended, cancelled };

    Activation(const Systems& systems, ActivationHost& host, ActivationRef ref, PredictionKey key,
               const Launch& launch);
    Activation(const Activation&) = delete;
    Activation& operator=(const Activation&) = delete;
    ~Activation() override;

    // Call these two in turn, in the activation key's window. The first gives the actor its tags,
    // and the second runs the body until it first suspends.
    void announce(Cause cause);
    void run();
    // Cleans up at once and only once. The other machine is told if the cause is here.
    void finish(Ending ending, Cause cause, SourceLine line = {});

    void on_signal(const ActivationSignal& signal);
    void on_notification(const Notification& notification, const Origin& origin);
    void report_still_running() const;
    // True if a task took it.
    bool on_input(Signal signal, const Origin& origin) { return signals_.on_input(signal, origin); }
    Combo& combo() { return combo_; }

    // These three are for the server's run.
    // Whether its own timers are yet to bring it to something that the owner's run has done.
    [[nodiscard]] bool is_catching_up_with(const RunProgress& owner) const;
    [[nodiscard]] const std::vector<PredictionKey>& unopened_keys() const {
        return signals_.unopened_keys();
    }
    [[nodiscard]] std::uint32_t timer_windows() const { return timer_windows_; }

    [[nodiscard]] const ActivationRef& ref() const { return identity_.ref; }
    [[nodiscard]] const AbilityDefinition& definition() const { return definition_; }

    [[nodiscard]] ActivationId id() const override { return ref().id; }
    [[nodiscard]] bool has_ended() const override { return has_ended_; }
    [[nodiscard]] std::optional<GameplayEvent> trigger() const override { return launch_.trigger; }

    using Ability::apply;
    bool commit() override;
    void apply(EffectId effect, ActorId to, const EffectOptions& options) override;
    void cue(TagId cue) override;
    void remove(EffectId effect, ActorId from) override;
    void set_granted(AbilityId ability, ActorId to, bool granted) override;
    void set_has_set(AttributeSetId set, ActorId of, bool present) override;
    void set_base(AttributeId attribute, ActorId of, float value) override;
    void change_tag(TagId tag, int count, TagScope scope) override;
    void send_event(const GameplayEvent& event, ActorId to) override;
    void call_server(TagId name, float value, bool opens_window) override;
    [[nodiscard]] std::vector<Target> trace_weapon() override;
    void spawn(ProjectileId projectile, const std::optional<Target>& toward) override;
    bool activate(AbilityId ability) override;
    void cancel(AbilityId ability) override;
    void cancel() override { finish(Ending::cancelled, Cause::local, line_); }
    void end() override { finish(Ending::ended, Cause::local, line_); }

    [[nodiscard]] std::optional<std::pair<MontageId, SectionId>> playing() const override;
    void jump_to_section(SectionId section) override;
    void set_play_rate(float rate) override;

    using Ability::input_release;
    using Ability::montage;
    using Ability::net_sync;
    Task delay(Duration duration) override { return local_.delay(duration); }
    Task montage(MontageId montage, const MontageOptions& options) override;
    Task move_to(const Target& target, const MoveOptions& options) override {
        return local_.move_to({id(), target, options, is_server() && identity_.runs_on_both});
    }
    Task event(TagId tag) override { return local_.event(tag); }
    Task tag_is(TagId tag, bool present) override { return local_.tag_is(tag, present); }
    Task attribute_test(AttributeId attribute, AttributeTest test, float threshold) override {
        return local_.attribute_test(attribute, test, threshold);
    }
    Task net_sync(WhoWaits who) override { return signals_.net_sync(who, origin()); }
    Task input_press() override { return signals_.input_press(); }
    Task input_release(std::optional<Duration> auto_after) override {
        return signals_.input_release(auto_after, origin());
    }
    Task confirm_or_cancel() override { return signals_.confirm_or_cancel(); }
    Task target_data(std::vector<Target> targets) override {
        return signals_.target_data(std::move(targets), origin());
    }
    Task owner_call(TagId name) override { return signals_.owner_call(name); }

    std::optional<Awaited> try_await(std::span<const Task> tasks) override;
    void set_line(SourceLine line) override { line_ = line; }
    void note_call() const override { waits_at_last_call_ = waits_; }

private:
    void run_body();
    void limit_wait();
    void tell_of_end(bool cancelled) const;
    [[nodiscard]] Waiting waiting() const;
    void count_owned_tags(int change, Cause cause);
    bool take_link(std::size_t position);
    void follow_link(const ComboLink& link, PredictionKey key);
    void pay(EffectId cost);
    [[nodiscard]] Origin origin() const;
    // False once it has ended, and where the owner only shadows a run that the server started.
    [[nodiscard]] bool has_side_effects() const;

    const Systems& systems_;
    ActivationHost& host_;
    Actor& actor_;
    const AbilityDefinition& definition_;
    SignalTasks::Identity identity_;
    Launch launch_;
    TaskList tasks_;
    LocalTasks local_;
    SignalTasks signals_;
    Combo combo_;
    SourceLine line_;
    Window* window_ = nullptr; // Set while the body is on the stack.
    std::uint32_t waits_ = 0;  // That the body has got past.
    mutable std::uint32_t waits_at_last_call_ = 0;
    std::uint32_t timer_windows_ = 0;
    std::optional<Timer> wait_limit_;
    bool has_ended_ = false;
    std::unique_ptr<AbilityBody> body_;
};

} // namespace laglab::core
