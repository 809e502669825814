#include "sim/checks/expectation_check.hpp"

#include "core/base/overloaded.hpp"
#include "sim/base/text/units.hpp"
#include "sim/base/text/words.hpp"
#include "sim/model/event_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace laglab::sim {
namespace {

// How far past the expected length a sequence is kept, to be shown.
constexpr std::size_t surplus_items_max = 12;

std::string text_of_span(Span span) {
    return span == Span{}
               ? ""
               : fmt::format(" between {} and {}", format_time(span.from), format_time(span.to));
}

bool is_counted(const Definitions& definitions, const EventCount& count, const Event& event) {
    return event.kind == count.event && (!count.reason || event.reason == *count.reason) &&
           (!count.other || event.related == index_of(*count.other)) &&
           (!count.tag || (has_tag_at_fault(field::refusal(event)) &&
                           definitions.tag_matches(field::tag_at_fault(event), *count.tag)));
}

float folded(Fold fold, float so_far, float next) {
    switch (fold) {
    case Fold::latest: return next;
    case Fold::largest: return std::max(so_far, next);
    case Fold::total: return so_far + next;
    case Fold::count: break;
    }
    return so_far + 1;
}

} // namespace

std::string text_of(CountRange range, std::string_view noun) {
    if (range.min == range.max) {
        return counted(range.min, noun);
    }
    if (range.max == UINT64_MAX) {
        return "at least " + counted(range.min, noun);
    }
    return fmt::format("{} to {}", range.min, counted(range.max, noun));
}

ExpectationCheck::ExpectationCheck(const Scenario& scenario, const Expectation& expectation)
    : scenario_(scenario), expectation_(expectation) {
    if (const auto* values = std::get_if<ValueSequence>(&expectation.test)) {
        expected_items_ = values->values;
    } else if (const auto* events = std::get_if<EventSequence>(&expectation.test)) {
        for (const EventKind kind : events->events) {
            expected_items_.push_back(index_of(kind));
        }
    }
}

Span ExpectationCheck::span() const {
    return std::visit(
        Overloaded{[](const ValueIs& is) { return Span{is.at, is.at}; },
                   [](const ValueSequence& /*whole run*/) { return Span{Time::min()}; },
                   [](const EventSequence& /*whole run*/) { return Span{Time::min()}; },
                   [](const auto& test) { return test.span; }},
        expectation_.test);
}

void ExpectationCheck::on_event(const Event& event) {
    const Expectation::Test& test = expectation_.test;
    if (const auto* traffic = std::get_if<ByteCount>(&test)) {
        count_in(traffic->span, traffic->bytes, event.time,
                 static_cast<std::uint64_t>(event.value));
        return;
    }
    const ObservableEvent::Use use = schema_of(event.kind).seen.use;
    if (const auto* count = std::get_if<EventCount>(&test)) {
        if (is_counted(scenario_.definitions, *count, event)) {
            count_in(count->span, count->count, event.time, 1);
        }
    } else if (const auto* sequence = std::get_if<EventSequence>(&test)) {
        if ((use != ObservableEvent::Use::on_request && !schema_of(event.kind).seen.name.empty()) ||
            std::ranges::count(sequence->events, event.kind) > 0) {
            on_item(index_of(event.kind), event.time);
        }
    }
    if (use == ObservableEvent::Use::its_value) {
        on_value(event);
    }
}

void ExpectationCheck::count_in(Span span, CountRange range, Time time, std::uint64_t amount) {
    if (time >= span.from && time <= span.to) {
        count_ += amount;
        if (count_ > range.max) {
            fail_at(time);
        }
    }
}

void ExpectationCheck::on_value(const Event& event) {
    const auto* values = std::get_if<ValueSequence>(&expectation_.test);
    const float value = folded(expectation_.fold, value_, event.value);
    if (event.cause == Cause::initial) {
        value_ = value;
    } else if (values != nullptr && values->within_frames) {
        value_ = value;
        if (event.cause != Cause::relevancy) {
            on_item(value, event.time);
        }
    } else {
        if (event.time > since_) {
            on_value_held(event.time);
        }
        value_ = value;
        since_ = event.time;
    }
}

// `value_` was the value at the end of every frame from `since_` up to, but not including, `until`.
void ExpectationCheck::on_value_held(Time until) {
    const Expectation::Test& test = expectation_.test;
    if (const auto* is = std::get_if<ValueIs>(&test)) {
        if (since_ <= is->at) {
            sampled_ = value_;
        }
    } else if (const auto* bounds = std::get_if<ValueBounds>(&test)) {
        // A span that falls between two frames sees what the one before it left on the screen.
        const FrameClock clock = scenario_.clock_of(expectation_.view);
        const Time from =
            std::min(clock.time_of(clock.frame_for(bounds->span.from)), bounds->span.to);
        const bool holds = value_ >= bounds->min.value_or(value_) - expectation_.tolerance &&
                           value_ <= bounds->max.value_or(value_) + expectation_.tolerance;
        if (!holds && !failure_time_ && since_ <= bounds->span.to && until > from) {
            sampled_ = value_;
            fail_at(std::max(since_, from));
        }
    } else if (const auto* values = std::get_if<ValueSequence>(&test)) {
        // Rounding noise is no new value, but a generous `within` must not swallow real steps.
        const float noise = std::min(expectation_.tolerance, default_tolerance);
        if (!values->within_frames && (count_ == 0 || std::abs(value_ - last_item_) > noise)) {
            on_item(value_, std::max(since_, Time{0}));
        }
    }
}

void ExpectationCheck::on_item(float item, Time time) {
    if (count_ >= expected_items_.size() || !agree(item, expected_items_[count_])) {
        fail_at(time);
    }
    if (items_.size() < expected_items_.size() + surplus_items_max) {
        items_.push_back(item);
    }
    last_item_ = item;
    ++count_;
}

bool ExpectationCheck::agree(float first, float second) const {
    return std::abs(first - second) <= expectation_.tolerance;
}

std::optional<Failure> ExpectationCheck::finish(Time end) {
    on_value_held(Time::max());
    if (const auto* is = std::get_if<ValueIs>(&expectation_.test)) {
        if (!agree(sampled_, is->value)) {
            fail_at(std::min(is->at, end));
        }
    } else if (const auto* count = std::get_if<EventCount>(&expectation_.test)) {
        if (!count->count.holds(count_)) {
            fail_at(std::min(count->span.to, end));
        }
    } else if (const auto* traffic = std::get_if<ByteCount>(&expectation_.test)) {
        if (!traffic->bytes.holds(count_)) {
            fail_at(std::min(traffic->span.to, end));
        }
    } else if (count_ < expected_items_.size()) {
        fail_at(end);
    }
    if (!failure_time_) {
        return std::nullopt;
    }
    auto [expected, observed] = expected_and_observed();
    return Failure{
        expectation_.place,
        fmt::format(
            "{}{} of {}, as {} sees it", subject_names.at(index_of(expectation_.subject_kind)),
            expectation_.subject_kind == SubjectKind::avatar ? "" : " " + expectation_.subject_name,
            scenario_.definitions.actors[expectation_.actor].name,
            expectation_.view == MachineId::server ? "the server"
                                                   : scenario_.name_of(expectation_.view)),
        std::move(expected), std::move(observed),
        ProblemContext{expectation_.view, expectation_.actor, *failure_time_}};
}

std::pair<std::string, std::string> ExpectationCheck::expected_and_observed() const {
    using Texts = std::pair<std::string, std::string>;
    return std::visit(
        Overloaded{
            [&](const ValueIs& is) {
                const std::string when = is.at == Time::max() ? "the end" : format_time(is.at);
                return Texts{text_of(is.value) + " at " + when, text_of(sampled_)};
            },
            [&](const ValueBounds& bounds) {
                const std::string min = bounds.min ? "at least " + text_of(*bounds.min) : "";
                const std::string max = bounds.max ? "at most " + text_of(*bounds.max) : "";
                return Texts{min + (bounds.min && bounds.max ? " and " : "") + max +
                                 text_of_span(bounds.span),
                             text_of(sampled_) + " at " +
                                 format_time(failure_time_.value_or(since_))};
            },
            [&](const EventCount& count) {
                std::string name(schema_of(count.event).seen.name);
                if (count.reason) {
                    name += fmt::format(" for {}", count.event == EventKind::hit_replaced
                                                       ? hit_fault_names.at(*count.reason)
                                                       : refusal_names.at(*count.reason));
                }
                if (count.other) {
                    name += (count.event == EventKind::died ? " by " : " on ") +
                            scenario_.definitions.actors[*count.other].name;
                }
                if (count.tag) {
                    name += " over " + scenario_.definitions.tags[*count.tag].name;
                }
                return Texts{fmt::format("{} {}{}", name, sim::text_of(count.count),
                                         text_of_span(count.span)),
                             fmt::format("{} {}", name, counted(count_, "time"))};
            },
            [&](const ByteCount& traffic) {
                return Texts{sim::text_of(traffic.bytes, "byte") + text_of_span(traffic.span),
                             counted(count_, "byte")};
            },
            [&](const auto& /*sequence*/) {
                return Texts{text_of(expected_items_, expected_items_.size()),
                             text_of(items_, count_)};
            },
        },
        expectation_.test);
}

std::string ExpectationCheck::text_of(float item) const {
    const bool is_value = !std::holds_alternative<EventSequence>(expectation_.test);
    if (expectation_.subject_kind == SubjectKind::tag) {
        return item != 0 ? "true" : "false";
    }
    if (is_value && has_value(expectation_.subject_kind)) {
        return format_number(item);
    }
    if (is_value) {
        const MontageDefinition& montage =
            scenario_.definitions.montages[MontageId{expectation_.subject}];
        return montage.sections.at(static_cast<std::size_t>(item)).name;
    }
    return std::string(schema_of(static_cast<EventKind>(static_cast<int>(item))).seen.name);
}

std::string ExpectationCheck::text_of(const std::vector<float>& items, std::uint64_t count) const {
    std::string text;
    for (const float item : items) {
        text += (text.empty() ? "" : ", ") + text_of(item);
    }
    return count > items.size() ? fmt::format("[{}, and {} more]", text, count - items.size())
                                : fmt::format("[{}]", text);
}

} // namespace laglab::sim
