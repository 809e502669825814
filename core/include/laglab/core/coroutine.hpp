// Abilities as C++20 coroutines:
//
//     behaviours.abilities[charge] = coroutine_body([=](Ability& self) -> Coroutine {
//         co_await self.input_release();
//         if (self.commit()) {
//             co_await self.montage(swing);
//         }
//     });
#pragma once

#include <laglab/core/behaviours.hpp>

#include <coroutine>
#include <exception>
#include <utility>

namespace laglab {

// `co_await first_of(a, b)` waits for the first task to finish. The others go on.
struct FirstOf {
    std::vector<Task> tasks;
};

template <class... Tasks>
FirstOf first_of(Task first, Tasks... others) {
    return {{std::move(first), std::move(others)...}};
}

// The return type of an ability's body. `co_await` takes a Task or FirstOf, and gives Awaited.
class Coroutine final : public AbilityBody {
public:
    class Awaiter {
    public:
        Awaiter(Ability& ability, std::vector<Task> tasks)
            : ability_(ability), tasks_(std::move(tasks)) {}

        bool await_ready() {
            awaited_ = ability_.try_await(tasks_);
            return awaited_.has_value();
        }
        void await_suspend(std::coroutine_handle<> /*body*/) const {}
        Awaited await_resume() {
            if (!awaited_) {
                awaited_ = ability_.try_await(tasks_);
            }
            return std::move(awaited_).value_or(Awaited{});
        }

    private:
        Ability& ability_;
        std::vector<Task> tasks_;
        std::optional<Awaited> awaited_;
    };

    struct Promise {
        Ability* ability = nullptr;
        std::exception_ptr error{};

        Coroutine get_return_object() {
            return Coroutine(std::coroutine_handle<Promise>::from_promise(*this));
        }
        [[nodiscard]] std::suspend_always initial_suspend() const noexcept { return {}; }
        [[nodiscard]] std::suspend_always final_suspend() const noexcept { return {}; }
        void return_void() const {}
        // Thrown on from here, it can make Clang destroy the body's locals twice.
        void unhandled_exception() { error = std::current_exception(); }
        [[nodiscard]] Awaiter await_transform(FirstOf first) const {
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): `as_body_of` has set it.
            return {*ability, std::move(first.tasks)};
        }
        [[nodiscard]] Awaiter await_transform(Task task) const {
            return await_transform(first_of(std::move(task)));
        }
    };
    using promise_type = Promise;

    Coroutine(Coroutine&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    Coroutine& operator=(Coroutine&&) = delete;
    ~Coroutine() override {
        if (handle_) {
            handle_.destroy();
        }
    }

    std::unique_ptr<AbilityBody> as_body_of(Ability& ability) && {
        handle_.promise().ability = &ability;
        return std::make_unique<Coroutine>(std::move(*this));
    }

    Status resume() override {
        handle_.resume();
        if (handle_.promise().error) {
            std::rethrow_exception(handle_.promise().error);
        }
        return handle_.done() ? Status::finished : Status::suspended;
    }

private:
    explicit Coroutine(std::coroutine_handle<Promise> handle) : handle_(handle) {}

    std::coroutine_handle<Promise> handle_;
};

// The factory keeps `body`, so a lambda's captures outlive every activation of it.
inline BodyFactory coroutine_body(std::function<Coroutine(Ability&)> body) {
    return [body = std::move(body)](Ability& ability) { return body(ability).as_body_of(ability); };
}

} // namespace laglab
