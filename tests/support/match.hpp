#pragma once

#include <laglab/core/runtime.hpp>

namespace laglab::test {

using namespace std::chrono_literals;

inline constexpr MachineId server = MachineId::server;
inline constexpr MachineId first_client{1};
inline constexpr MachineId second_client{2};

// Every machine of a match, joined in memory with no encoding. What one sends, the next step
// delivers, so a test can hold, drop or repeat any message or field in one line.
class Match final : public EventSink {
public:
    static constexpr Duration step_length = 10ms;

    Match(const Definitions& definitions, const Behaviours& behaviours,
          EventSink* watcher = nullptr);
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;
    ~Match() override;

    Runtime& on(MachineId machine);
    [[nodiscard]] Time now() const { return now_; }

    // Runs one frame on each machine.
    void step();
    void run_for(Duration duration);
    void report_final_state();

    // What these say no to waits, with the messages behind it, until they say yes.
    std::function<bool(MachineId to, const Message&)> lets_message_pass;
    std::function<bool(MachineId to, const Field&)> lets_field_pass;

    std::vector<Event> events;
    [[nodiscard]] std::vector<Event> events_of(MachineId machine, EventKind kind) const;
    [[nodiscard]] std::vector<float> values_of(MachineId machine, EventKind kind) const;
    [[nodiscard]] std::size_t count(MachineId machine, EventKind kind) const {
        return events_of(machine, kind).size();
    }

    void on_event(const Event& event) override;

private:
    class Member;

    void deliver_to(Member& member);

    EventSink* watcher_;
    Time now_{};
    std::vector<std::unique_ptr<Member>> members_;
};

} // namespace laglab::test
