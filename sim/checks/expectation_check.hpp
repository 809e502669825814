#pragma once

#include "sim/checks/result.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// Follows one expectation through a run. Its memory does not grow with the run's length.
class ExpectationCheck {
public:
    // Keeps both references.
    ExpectationCheck(const Scenario& scenario, const Expectation& expectation);

    // It needs no event from outside this, if it takes over the value that those have left.
    [[nodiscard]] Span span() const;
    void take_value_from(const ExpectationCheck& other) {
        value_ = other.value_;
        since_ = other.since_;
    }
    // Takes the events of its own view, actor and subject.
    void on_event(const Event& event);
    // Nothing if the expectation held.
    std::optional<Failure> finish(Time end);

private:
    void count_in(Span span, CountRange range, Time time, std::uint64_t amount);
    void on_value(const Event& event);
    void on_value_held(Time until);
    void on_item(float item, Time time);
    void fail_at(Time time) { failure_time_ = failure_time_.value_or(time); }
    [[nodiscard]] bool agree(float first, float second) const;
    [[nodiscard]] std::string text_of(float item) const;
    [[nodiscard]] std::string text_of(const std::vector<float>& items, std::uint64_t count) const;
    [[nodiscard]] std::pair<std::string, std::string> expected_and_observed() const;

    const Scenario& scenario_;
    const Expectation& expectation_;

    float value_ = 0; // The latest, which may yet change within its frame.
    Time since_{-1};  // The initial value stands before frame 0.
    float sampled_ = 0;
    // A sequence's items are values, or the numbers of event kinds.
    std::vector<float> expected_items_;
    std::vector<float> items_;
    float last_item_ = 0;
    std::uint64_t count_ = 0;
    std::optional<Time> failure_time_;
};

// "2 times", "at least 1 time", "1 to 30 times".
std::string text_of(CountRange range, std::string_view noun = "time");

} // namespace laglab::sim
