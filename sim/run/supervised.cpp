#include "sim/run/supervised.hpp"

#include "sim/base/os/process.hpp"
#include "sim/run/process_messages.hpp"
#include "sim/run/run_error.hpp"

#include <spdlog/spdlog.h>

#include <utility>

namespace laglab::sim {
namespace {

class RunnerStream final : public NodeObserver {
public:
    void on_event(const Event& event) override { append_message(unsent_, event); }
    void on_listening(const net::Address& address) override {
        tell(process_message::Listening{address.port});
    }
    void on_idle() override {
        tell(process_message::Alive{});
        read_orders();
    }
    void on_frame(Time time, bool is_settled) override {
        tell(process_message::FrameDone{time, is_settled});
    }

    std::optional<Time> poll_end() override {
        read_orders();
        return end_;
    }

    std::vector<std::string> poll_steps(MachineId /*machine*/, Time /*now*/) override {
        read_orders();
        return std::exchange(steps_, {});
    }
    void on_step(const std::string& text, Time at) override {
        append_message(unsent_, process_message::LiveStep{text, at});
    }
    void on_step_refused(const InputError& error) override { spdlog::warn("{}", error.what()); }
    void on_snapshot(const RenderSnapshot& snapshot) override { append_message(unsent_, snapshot); }

    // Waits until the runner has taken it, and all before it.
    [[nodiscard]] bool try_to_tell(const ProcessMessage& message) {
        append_message(unsent_, message);
        const bool is_written = stream_.write(unsent_);
        unsent_.clear();
        return is_written;
    }

private:
    static void require_runner(bool is_there) {
        if (!is_there) {
            throw RunError("the runner has gone");
        }
    }

    void read_orders() {
        require_runner(stream_.read(received_));
        orders_.feed(received_);
        while (std::optional<ProcessMessage> order = orders_.next()) {
            if (auto* step = std::get_if<process_message::LiveStep>(&*order)) {
                steps_.push_back(std::move(step->text));
            } else {
                end_ = std::get<process_message::End>(*order).time;
            }
        }
    }

    // Ctrl-Z stops only the runner. If this waited for it, the match would fall behind its clock.
    void tell(const ProcessMessage& message) {
        if (unsent_.size() > unsent_bytes_max) {
            require_runner(try_to_tell(message));
        } else {
            append_message(unsent_, message);
            stream_.write_some(unsent_);
        }
    }

    static constexpr std::size_t unsent_bytes_max = std::size_t{64} << 20U;

    os::Stream stream_ = os::Stream::to_parent();
    net::Bytes unsent_;
    net::Bytes received_;
    ProcessMessageReader orders_;
    std::vector<std::string> steps_;
    std::optional<Time> end_;
};

} // namespace

bool run_supervised(const std::function<void(NodeObserver&)>& run) {
    constexpr std::size_t message_bytes_max = 16384;
    RunnerStream runner;
    try {
        run(runner);
        return runner.try_to_tell(process_message::End{});
    } catch (const std::exception& error) {
        // The runner prints it, so it is only a detail in this process's own log.
        const bool is_passed_on = runner.try_to_tell(
            process_message::Failed{dynamic_cast<const InputError*>(&error) != nullptr,
                                    std::string(error.what()).substr(0, message_bytes_max)});
        spdlog::log(is_passed_on ? spdlog::level::info : spdlog::level::err, "stopped: {}",
                    error.what());
        return false;
    }
}

} // namespace laglab::sim
