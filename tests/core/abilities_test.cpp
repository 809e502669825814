#include "tests/support/game.hpp"

namespace laglab::test {
namespace {

using enum EventKind;

class Abilities : public Game {
public:
    std::vector<Refusal> refusals() {
        std::vector<Refusal> reasons;
        for (const Event& event : match().events_of(first_client, ability_refused)) {
            reasons.push_back(static_cast<Refusal>(event.reason));
        }
        return reasons;
    }
};

// Writes to a log when the body that holds it is destroyed.
class LogsDestruction {
public:
    explicit LogsDestruction(std::vector<std::string>& log) : log_(log) {}
    LogsDestruction(const LogsDestruction&) = delete;
    LogsDestruction& operator=(const LogsDestruction&) = delete;
    ~LogsDestruction() { log_.emplace_back("destroyed"); }

private:
    std::vector<std::string>& log_;
};

TEST_F(Abilities, ChecksRunInOrderAndARefusalSendsNothing) {
    definitions.attributes[mana].initial = 5;
    const std::vector<AbilityId> abilities{
        add_ability({.cost = cost, .cooldown = stun, .to_start = {{}, {stunned}}}),
        add_ability({.cost = cost, .to_start = {{}, {stunned}}}),
        add_ability({.to_start = {{glowing}, {stunned}}}),
        add_ability({.to_start = {{glowing}, {}}}), definitions.abilities.add({"NotGranted"})};
    stun_in_secret();
    match().run_for(30ms);
    for (const AbilityId ability : abilities) {
        EXPECT_FALSE(owner().activate(hero, ability));
    }
    match().run_for(30ms);
    using enum Refusal;
    EXPECT_THAT(refusals(), ElementsAre(cooldown, cost, tags_blocked, tags_missing, not_granted));
    EXPECT_EQ(match().events_of(first_client, ability_refused).at(2).related, index_of(stunned));
    EXPECT_EQ(match().count(server, key_processed), 0);
}

TEST_F(Abilities, ABodyThatEndsItselfIsDestroyedOnlyAfterItSuspends) {
    std::vector<std::string> log;
    const AbilityId quitter = add_ability({}, [&](Ability& self) -> Coroutine {
        const LogsDestruction disconnect_notice(log);
        self.cancel();
        self.end();
        self.apply(glow, hero);
        log.emplace_back("went on");
        co_await self.net_sync();
        log.emplace_back("resumed");
    });
    owner().press(hero, quitter);
    EXPECT_THAT(log, ElementsAre("went on", "destroyed"));
    EXPECT_EQ(match().count(first_client, ability_cancelled), 1);
    EXPECT_EQ(match().count(first_client, ability_ended), 0);
    EXPECT_FALSE(owner().has_tag(hero, glowing));
}

TEST_F(Abilities, ACancelReachesTheOtherMachineAndStopsItsTimers) {
    const AbilityId slow = add_ability({.cost = cost}, [](Ability& self) -> Coroutine {
        co_await self.delay(200ms);
        self.commit();
    });
    owner().press(hero, slow);
    match().run_for(100ms);
    owner().cancel(hero, slow);
    match().run_for(500ms);
    EXPECT_EQ(match().count(server, ability_cancelled), 1);
    EXPECT_EQ(authority().attribute(hero, mana), 100);
}

TEST_F(Abilities, TheOwnersEndWinsATieWithATimer) {
    const AbilityId late = add_ability({.cost = cost}, [](Ability& self) -> Coroutine {
        co_await self.delay(100ms);
        if (self.is_server()) {
            self.commit();
        }
    });
    owner().press(hero, late);
    match().run_for(500ms);
    EXPECT_EQ(match().events_of(server, ability_ended).at(0).time,
              match().events_of(first_client, ability_ended).at(0).time + Match::step_length);
    EXPECT_EQ(authority().attribute(hero, mana), 100);
}

TEST_F(Abilities, AnEndAndANewStartInOneFrameKeepTheirOrder) {
    const AbilityId channel =
        add_ability({}, [](Ability& self) -> Coroutine { co_await self.delay(5s); });
    owner().press(hero, channel);
    match().run_for(50ms);
    owner().press(hero, channel);
    owner().cancel(hero, channel);
    owner().press(hero, channel);
    match().run_for(50ms);
    EXPECT_THAT(refusals(), ElementsAre(Refusal::already_active));
    EXPECT_EQ(match().count(server, ability_activated), 2);
    EXPECT_EQ(match().count(first_client, ability_rejected), 0);
}

TEST_F(Abilities, AChainedAbilityStartsOnceWhicheverRunsAskForIt) {
    enum class Who : std::uint8_t { both, only_owner, only_server };
    std::vector<AbilityId> parents;
    for (const ExecutionPolicy policy :
         {ExecutionPolicy::local_predicted, ExecutionPolicy::server_initiated}) {
        const AbilityId child = add_ability({.policy = policy, .cost = cost});
        for (const Who who : {Who::both, Who::only_owner, Who::only_server}) {
            parents.push_back(add_ability({}, [=](Ability& self) -> Coroutine {
                if (who == Who::both || (who == Who::only_server) == self.is_server()) {
                    self.activate(child);
                }
                co_return;
            }));
        }
    }
    float expected = 100;
    for (const AbilityId parent : parents) {
        owner().press(hero, parent);
        match().run_for(100ms);
        EXPECT_EQ(authority().attribute(hero, mana), expected -= 10);
    }
}

using Tasks = Game;

TEST_F(Tasks, AwaitGivesTheFirstToFinishAndTheOthersGoOn) {
    std::vector<std::pair<std::size_t, Time>> seen;
    const AbilityId race =
        add_ability({.policy = ExecutionPolicy::local_only}, [&](Ability& self) -> Coroutine {
            const Task slow = self.delay(300ms);
            const Task quick = self.delay(100ms);
            seen.emplace_back((co_await first_of(slow, quick)).position, Time{});
            seen.back().second = self.now();
            co_await self.delay(400ms);
            // Both are latched by now.
            seen.emplace_back((co_await first_of(slow, quick)).position, Time{});
            co_await slow;
            seen.back().second = self.now();
        });
    owner().press(hero, race);
    match().run_for(1s);
    EXPECT_THAT(seen, ElementsAre(std::pair(1, 100ms), std::pair(1, 500ms)));
}

TEST_F(Tasks, AConditionIsAskedAtOnceAndAtEachChange) {
    std::vector<float> asked_at;
    std::optional<float> result;
    const auto is_low = [&](const World& world, const ActorChange& /*change*/) {
        const float left = asked_at.emplace_back(world.attribute(mana, hero));
        return left < 85 ? std::optional<TaskResult>(left) : std::nullopt;
    };
    const AbilityId watch = add_ability({}, [&](Ability& self) -> Coroutine {
        const Task low = self.until(is_low);
        for (int count = 0; count < 3; ++count) {
            self.apply(cost, hero);
        }
        result = std::get<float>((co_await low).result);
    });
    owner().press(hero, watch);
    EXPECT_THAT(asked_at, ElementsAre(100, 90, 80));
    EXPECT_EQ(result, 80);
}

TEST_F(Tasks, AZeroDelayWaitsForTheNextFrame) {
    int turns = 0;
    const AbilityId spin =
        add_ability({.policy = ExecutionPolicy::local_only}, [&](Ability& self) -> Coroutine {
            for (;; ++turns) {
                co_await self.delay(0s);
            }
        });
    owner().press(hero, spin);
    match().run_for(5 * Match::step_length);
    EXPECT_EQ(turns, 5);
}

TEST_F(Tasks, AWindowLastsUntilTheBodyReallySuspends) {
    const AbilityId steps =
        add_ability({.respects_owners_end = false}, [&](Ability& self) -> Coroutine {
            const Task early = self.delay(10ms);
            co_await self.delay(50ms);
            self.apply(cost, hero); // No window.
            co_await self.net_sync();
            co_await early; // Latched, so the window stays.
            self.apply(cost, hero);
            co_await self.delay(50ms);
            self.apply(cost, hero); // No window.
        });
    owner().press(hero, steps);
    match().run_for(500ms);
    std::vector<int> keys;
    for (const Event& event : match().events_of(server, effect_applied)) {
        keys.push_back(event.key.number);
    }
    EXPECT_THAT(keys, ElementsAre(0, 2, 0));
    EXPECT_EQ(match().count(first_client, not_predicted), 2);
    EXPECT_EQ(match().events_of(first_client, key_opened).at(1).related, 0);
}

class TargetData : public Game {
public:
    std::vector<float> received;

    // The owner sends each number as a position at once. The server starts listening after a delay.
    AbilityId add_sender(const std::vector<float>& numbers, Duration server_delay) {
        return add_ability({}, [=, this](Ability& self) -> Coroutine {
            if (self.is_server()) {
                co_await self.delay(server_delay);
            }
            for (const float number : numbers) {
                const std::vector<Target> targets{{bystander, Position{number}}};
                const Awaited data = co_await self.target_data(targets);
                if (self.is_server()) {
                    received.push_back(
                        std::get<std::vector<Target>>(data.result).at(0).position->x);
                    self.cue(flash);
                }
            }
            co_await self.delay(1s);
        });
    }
};

TEST_F(TargetData, IsCachedWithItsKeyAndNewerDataOverwrites) {
    const AbilityId aim = add_sender({1, 2}, 200ms);
    owner().press(hero, aim);
    match().run_for(100ms);
    EXPECT_EQ(match().count(first_client, key_caught_up), 3);
    EXPECT_THAT(received, IsEmpty());
    match().run_for(200ms);
    EXPECT_THAT(received, ElementsAre(2));
    EXPECT_EQ(match().events_of(server, cue_executed).at(0).key.number, 3);
}

TEST_F(TargetData, IsConsumedWhenTheAbilityEnds) {
    const AbilityId aim = add_sender({1}, 200ms);
    owner().press(hero, aim);
    match().run_for(100ms);
    owner().cancel(hero, aim);
    match().run_for(30ms);
    hold_messages<ActivationSignal>();
    owner().press(hero, aim);
    match().run_for(500ms);
    EXPECT_TRUE(authority().is_active(hero, aim));
    EXPECT_THAT(received, IsEmpty());
}

using Montages = Game;

TEST_F(Montages, ANewOneInterruptsTheOldOnEveryMachine) {
    std::vector<MontageEnding> endings;
    const auto play = [&](Ability& self) -> Coroutine {
        const Awaited ending = co_await self.montage(swing);
        if (self.is_local()) {
            endings.push_back(std::get<MontageEnding>(ending.result));
        }
    };
    const AbilityId first = add_ability({}, play);
    const AbilityId second = add_ability({}, play);
    owner().press(hero, first);
    match().run_for(100ms);
    owner().press(hero, second);
    match().run_for(1s);
    EXPECT_THAT(endings, ElementsAre(MontageEnding::interrupted, MontageEnding::completed));
    for (const MachineId machine : {server, first_client, second_client}) {
        EXPECT_EQ(match().count(machine, montage_started), 2);
        EXPECT_EQ(match().count(machine, montage_interrupted), 1);
        EXPECT_EQ(match().count(machine, montage_completed), 1);
    }
}

} // namespace
} // namespace laglab::test
