#pragma once

#include "sim/checks/findings.hpp"

#include <functional>

namespace laglab::sim {

// Every always-on check, and the screen through which they see attributes.
class Checks final : public EventSink {
public:
    using OnChange = std::function<void(const Screen::Change&)>;

    // Keeps the scenario. `on_change` is for whatever else watches the screen.
    explicit Checks(const Scenario& scenario, OnChange on_change = {});
    Checks(const Checks&) = delete;
    Checks& operator=(const Checks&) = delete;
    ~Checks() override = default;

    void on_event(const Event& event) override;
    // Without those that are judged at the end.
    [[nodiscard]] std::vector<Finding> found_so_far() const { return Findings(findings_).take(); }
    // Call after the last event.
    std::vector<Finding> finish();

private:
    void show(const Screen::Change& change);

    OnChange on_change_;
    Screen screen_;
    Findings findings_;
    std::vector<std::unique_ptr<Check>> checks_;
};

} // namespace laglab::sim
