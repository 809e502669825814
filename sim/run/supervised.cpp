#include "sim/base/os/process.hpp"
#include "sim/run/process_messages.hpp"
#include "sim/run/real_time.hpp"
#include "sim/run/run_error.hpp"

#include <spdlog/spdlog.h>

#include <utility>

namespace laglab::sim {
namespace {

class RunnerChannel final : public NodeObserver {
public:
    void on_event(const Event& event) override { append_message(unsent_, event); }
    void on_listening(const net::Address& address) override {
        send(process_message::Listening{address.port});
    }
    void on_idle() override {
        send(process_message::Alive{});
        read_messages();
    }
    void on_frame(Time time, bool is_settled) override {
        send(process_message::FrameDone{time, is_settled});
    }

    std::optional<Time> poll_end() override {
        read_messages();
        return end_;
    }

    std::vector<std::string> poll_steps(MachineId /*machine*/, Time /*now*/) override {
        read_messages();
        return std::exchange(steps_, {});
    }
    void on_step(const std::string& text, Time at) override {
        append_message(unsent_, process_message::LiveStep{text, at});
    }
    void on_step_refused(const InputError& error) override { spdlog::warn("{}", error.what()); }
    void on_snapshot(const RenderSnapshot& snapshot) override { append_message(unsent_, snapshot); }

    FileCache await_files() {
        while (!files_) {
            read_messages(waiting_interval);
        }
        files_->is_sealed = true;
        return std::move(*files_);
    }

    // Ctrl-Z stops only the runner. If this waited for it, the match would fall behind its clock.
    void send(const ProcessMessage& message,
              std::size_t unsent_bytes_max = std::size_t{64} << 20U) {
        append_message(unsent_, message);
        channel_.write(std::exchange(unsent_, {}));
        while (channel_.unsent_bytes() > unsent_bytes_max) {
            loop_.wait(waiting_interval);
        }
    }

private:
    void read_messages(std::chrono::milliseconds wait = {}) {
        loop_.wait(wait);
        if (!channel_.read(received_)) {
            throw RunError("the runner has ended");
        }
        messages_.feed(received_);
        while (std::optional<ProcessMessage> message = messages_.next()) {
            if (auto* step = std::get_if<process_message::LiveStep>(&*message)) {
                steps_.push_back(std::move(step->text));
            } else if (auto* files = std::get_if<FileCache>(&*message)) {
                files_ = std::move(*files);
            } else {
                end_ = std::get<process_message::End>(*message).time;
            }
        }
    }

    static constexpr std::chrono::milliseconds waiting_interval{50};

    os::EventLoop loop_;
    os::Channel channel_ = os::Channel::to_parent(loop_);
    net::Bytes unsent_;
    net::Bytes received_;
    ProcessMessageReader messages_;
    std::optional<FileCache> files_;
    std::vector<std::string> steps_;
    std::optional<Time> end_;
};

} // namespace

bool run_supervised(const std::function<void(FileCache, NodeObserver&)>& run) {
    RunnerChannel runner;
    try {
        run(runner.await_files(), runner);
        runner.send(process_message::End{}, 0);
        return true;
    } catch (const std::exception& error) {
        // The runner prints it, so it is only a detail in this process's own log.
        spdlog::info("stopped: {}", error.what());
        const bool is_input_error = dynamic_cast<const InputError*>(&error) != nullptr;
        runner.send(process_message::Failed{is_input_error, error.what()}, 0);
        return false;
    }
}

} // namespace laglab::sim
