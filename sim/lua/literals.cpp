#include "sim/lua/literals.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace laglab::sim {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
// After one of these, what follows may not run, or not at once.
constexpr auto detours =
    std::to_array<std::string_view>({"if", "while", "for", "repeat", "function", "and", "or",
                                     "goto", "await", "cancel", "end_ability"});

struct Token {
    enum class Kind : std::uint8_t { word, literal, other };

    Kind kind = Kind::other;
    std::string_view text;
    std::size_t offset = 0;

    [[nodiscard]] bool is(std::string_view symbol) const {
        return kind != Kind::literal && text == symbol;
    }
};

bool is_detour(const Token& token) {
    return std::ranges::any_of(detours, [&](std::string_view word) { return token.is(word); });
}

bool starts_field(const Token& token) {
    return token.is("{") || token.is(",");
}

bool ends_argument(const Token& token) {
    return token.is(",") || token.is(")");
}

bool is_word_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_';
}

class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) {}

    std::vector<Token> tokens() {
        std::vector<Token> tokens;
        while (at_ < text_.size()) {
            if (text_.substr(at_).starts_with("--")) {
                at_ += 2;
                if (!long_bracket()) {
                    at_ = text_.find('\n', at_);
                }
            } else if (static_cast<unsigned char>(text_[at_]) <= ' ') {
                ++at_;
            } else {
                tokens.push_back(token());
            }
        }
        return tokens;
    }

private:
    Token token() {
        const std::size_t start = at_;
        if (const std::optional<std::string_view> contents = long_bracket()) {
            return {Token::Kind::literal, *contents, start};
        }
        const char first = text_[at_++];
        if (first == '"' || first == '\'') {
            while (at_ < text_.size() && text_[at_] != first) {
                at_ += text_[at_] == '\\' ? 2U : 1U;
            }
            const std::string_view contents = text_.substr(start + 1, at_++ - start - 1);
            // What an escape stands for is left for Lua to find out.
            const bool is_plain = contents.find('\\') == nowhere;
            return {is_plain ? Token::Kind::literal : Token::Kind::other,
                    is_plain ? contents : "\"", start};
        }
        const bool is_word = is_word_byte(first);
        while (at_ < text_.size() &&
               (is_word ? is_word_byte(text_[at_]) : first == '.' && text_[at_] == '.')) {
            ++at_;
        }
        return {is_word ? Token::Kind::word : Token::Kind::other, text_.substr(start, at_ - start),
                start};
    }

    // Passes over [[...]] or [==[...]==], if one starts here.
    std::optional<std::string_view> long_bracket() {
        if (!text_.substr(at_).starts_with('[')) {
            return std::nullopt;
        }
        const std::size_t second = text_.find_first_not_of('=', at_ + 1);
        if (second == nowhere || text_[second] != '[') {
            return std::nullopt;
        }
        std::string closer(second - at_ + 1, '=');
        closer.front() = closer.back() = ']';
        const std::size_t end = std::min(text_.find(closer, second), text_.size());
        at_ = end + closer.size();
        return text_.substr(second + 1, end - second - 1);
    }

    std::string_view text_;
    std::size_t at_ = 0;
};

} // namespace

LuaLiterals scan_literals(std::string_view script) {
    const std::vector<Token> tokens = Lexer(script).tokens();
    const auto at = [&](std::size_t index) {
        return index < tokens.size() ? tokens[index] : Token{};
    };
    const auto is_literal = [&](std::size_t index) {
        return at(index).kind == Token::Kind::literal;
    };

    LuaLiterals found;
    std::set<std::string_view> maybe_redefined;
    std::string callee;
    bool is_straight = true;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        if (token.kind == Token::Kind::literal) {
            found.literals.push_back(
                {std::string(token.text), token.offset, std::exchange(callee, ""),
                 at(index - 1).is("[") || (at(index - 1).is("=") && at(index - 2).is("events")),
                 is_straight && !at(index + 1).is(",")});
        }
        is_straight = is_straight && !is_detour(token);
        if (token.kind != Token::Kind::word || at(index - 1).is(".") || at(index - 1).is(":")) {
            continue;
        }
        const bool has_brackets = at(index + 1).is("(") && !at(index - 1).is("function");
        if (is_literal(index + 1) ||
            (has_brackets && is_literal(index + 2) && ends_argument(at(index + 3)))) {
            callee = token.text;
            continue;
        }
        // A key of a table, such as `set_by_caller` among an effect's options, is no variable.
        if (at(index + 1).is("=") && at(index + 2).is("{") && starts_field(at(index - 1))) {
            continue;
        }
        found.used_otherwise.emplace(token.text);
        if (!has_brackets) {
            maybe_redefined.insert(token.text);
        }
    }
    for (LuaLiteral& literal : found.literals) {
        if (maybe_redefined.contains(literal.callee)) {
            literal.callee.clear();
        }
    }
    return found;
}

Place place_in(const Script& script, std::size_t offset) {
    Place place = script.start;
    for (const char byte : std::string_view(script.text).substr(0, offset)) {
        if (byte == '\n') {
            place = {place.source, std::min(place.line + 1, script.last_line), script.start.column};
        } else if ((static_cast<unsigned char>(byte) & 0xc0U) != 0x80) {
            ++place.column;
        }
    }
    return place;
}

Place place_of_line(const Script& script, std::uint32_t line) {
    std::size_t offset = 0;
    for (std::uint32_t at = script.start.line; at < line; ++at) {
        const std::size_t end = script.text.find('\n', offset);
        if (end == nowhere || end + 1 == script.text.size()) {
            break;
        }
        offset = end + 1;
    }
    return place_in(script, script.text.find_first_not_of(" \t", offset));
}

} // namespace laglab::sim
