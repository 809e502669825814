#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

namespace laglab::sim {

struct LuaToken {
    enum class Kind : std::uint8_t { word, literal, other };

    Kind kind = Kind::other;
    std::string_view text;
    std::size_t offset = 0;

    [[nodiscard]] bool is(std::string_view symbol) const {
        return kind != Kind::literal && text == symbol;
    }
    [[nodiscard]] bool is_any_of(std::initializer_list<std::string_view> symbols) const {
        return std::ranges::any_of(symbols, [&](std::string_view symbol) { return is(symbol); });
    }
};

// A script's words, strings and single marks, without its comments. They point into it.
class LuaTokens {
public:
    explicit LuaTokens(std::string_view script);

    [[nodiscard]] std::size_t size() const { return tokens_.size(); }
    // An empty one beyond either end.
    LuaToken operator[](std::size_t index) const {
        return index < tokens_.size() ? tokens_[index] : LuaToken{};
    }
    // Whether it is a word that does not name a member of something.
    [[nodiscard]] bool is_name(std::size_t index) const {
        return (*this)[index].kind == LuaToken::Kind::word && !(*this)[index - 1].is(".") &&
               !(*this)[index - 1].is(":");
    }

private:
    std::vector<LuaToken> tokens_;
};

} // namespace laglab::sim
