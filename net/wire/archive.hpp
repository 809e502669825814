// Compact cereal archives over a span of bytes. cereal's own binary archives allocate whatever a
// length claims before they read it, so nine bytes from a stranger could take a gigabyte.
//
//     unsigned, bool, enum   varint           float              4 bytes
//     signed                 zigzag varint    vector, string     varint length, then the items
//     optional               bool, the value  variant            varint index, the value
#pragma once

#include "net/wire/bytes.hpp"

#include <cereal/cereal.hpp>
#include <cereal/types/vector.hpp>

#include <array>
#include <chrono>
#include <optional>
#include <variant>

namespace laglab::net {

class OutputArchive : public cereal::OutputArchive<OutputArchive, cereal::AllowEmptyClassElision> {
public:
    OutputArchive() : cereal::OutputArchive<OutputArchive, 1>(this) {}

    ByteWriter writer;
};

class InputArchive : public cereal::InputArchive<InputArchive, cereal::AllowEmptyClassElision> {
public:
    explicit InputArchive(ByteView bytes = {})
        : cereal::InputArchive<InputArchive, 1>(this), reader(bytes) {}

    void expect_end() const {
        if (!reader.rest().empty()) {
            throw DecodeError("it has bytes left over");
        }
    }

    ByteReader reader;
};

template <std::unsigned_integral Number>
void save(OutputArchive& archive, const Number& value) {
    archive.writer.varint(value);
}

template <std::unsigned_integral Number>
void load(InputArchive& archive, Number& value) {
    value = archive.reader.varint<Number>();
}

inline void save(OutputArchive& archive, const float& value) {
    archive.writer.fixed(std::bit_cast<std::uint32_t>(value));
}

inline void load(InputArchive& archive, float& value) {
    value = std::bit_cast<float>(archive.reader.fixed<std::uint32_t>());
}

inline void save(OutputArchive& archive, const std::chrono::microseconds& value) {
    const auto bits = static_cast<std::uint64_t>(value.count());
    archive.writer.varint(value.count() < 0 ? ~(bits << 1U) : bits << 1U);
}

inline void load(InputArchive& archive, std::chrono::microseconds& value) {
    const std::uint64_t bits = archive.reader.varint();
    value = std::chrono::microseconds{
        static_cast<std::int64_t>((bits & 1U) != 0 ? ~(bits >> 1U) : bits >> 1U)};
}

template <class Size>
void save(OutputArchive& archive, const cereal::SizeTag<Size>& tag) {
    archive.writer.varint(tag.size);
}

// Every item takes at least a byte, so a longer list cannot be real.
template <class Size>
void load(InputArchive& archive, cereal::SizeTag<Size>& tag) {
    tag.size = archive.reader.varint();
    if (tag.size > archive.reader.rest().size()) {
        throw DecodeError("a length is greater than the bytes that remain");
    }
}

inline void save(OutputArchive& archive, const std::string& text) {
    archive.writer.varint(text.size());
    archive.writer.bytes(std::as_bytes(std::span(text)));
}

inline void load(InputArchive& archive, std::string& text) {
    text.clear();
    for (const std::byte byte : archive.reader.bytes(archive.reader.varint())) {
        text.push_back(static_cast<char>(byte));
    }
}

template <class Value>
void save(OutputArchive& archive, const std::optional<Value>& value) {
    archive(value.has_value());
    if (value) {
        archive(*value);
    }
}

template <class Value>
void load(InputArchive& archive, std::optional<Value>& value) {
    value.reset();
    if (archive.reader.varint<bool>()) {
        archive(value.emplace());
    }
}

// For the last member of a whole message or field. It takes no byte while it has its default.
template <class Value>
void trailing(OutputArchive& archive, const Value& value) {
    if (value) {
        archive(value);
    }
}

template <class Value>
void trailing(InputArchive& archive, Value& value) {
    if (archive.reader.rest().empty()) {
        return;
    }
    archive(value);
    if (!value) {
        throw DecodeError("it has bytes left over");
    }
}

// Reads the alternative at a position that is known from elsewhere.
template <class... Types>
void load_alternative(InputArchive& archive, std::variant<Types...>& value, std::uint64_t index) {
    if (index >= sizeof...(Types)) {
        throw DecodeError("it is of an unknown type");
    }
    using Load = void (*)(InputArchive&, std::variant<Types...>&);
    static constexpr std::array<Load, sizeof...(Types)> loads{
        [](InputArchive& from, std::variant<Types...>& to) {
            from(to.template emplace<Types>());
        }...};
    loads[index](archive, value);
}

template <class... Types>
void save(OutputArchive& archive, const std::variant<Types...>& value) {
    archive.writer.varint(value.index());
    std::visit([&](const auto& alternative) { archive(alternative); }, value);
}

template <class... Types>
void load(InputArchive& archive, std::variant<Types...>& value) {
    load_alternative(archive, value, archive.reader.varint());
}

} // namespace laglab::net

CEREAL_SETUP_ARCHIVE_TRAITS(laglab::net::InputArchive, laglab::net::OutputArchive)
