#include "sim/script/tokens.hpp"

#include <optional>
#include <string>

namespace laglab::sim {
namespace {

bool is_word_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_';
}

class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) {}

    std::vector<LuaToken> tokens() {
        std::vector<LuaToken> tokens;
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
    LuaToken token() {
        const std::size_t start = at_;
        if (const std::optional<std::string_view> contents = long_bracket()) {
            return {LuaToken::Kind::literal, *contents, start};
        }
        const char first = text_[at_++];
        if (first == '"' || first == '\'') {
            while (at_ < text_.size() && text_[at_] != first) {
                at_ += text_[at_] == '\\' ? 2U : 1U;
            }
            const std::string_view contents = text_.substr(start + 1, at_++ - start - 1);
            // What an escape stands for is left for Lua to find out.
            const bool is_plain = contents.find('\\') == std::string_view::npos;
            return {is_plain ? LuaToken::Kind::literal : LuaToken::Kind::other,
                    is_plain ? contents : text_.substr(start, at_ - start), start};
        }
        const bool is_word = is_word_byte(first);
        while (at_ < text_.size() &&
               (is_word ? is_word_byte(text_[at_]) : first == '.' && text_[at_] == '.')) {
            ++at_;
        }
        return {is_word ? LuaToken::Kind::word : LuaToken::Kind::other,
                text_.substr(start, at_ - start), start};
    }

    // Skips [[...]] or [==[...]==], if one starts here.
    std::optional<std::string_view> long_bracket() {
        if (!text_.substr(at_).starts_with('[')) {
            return std::nullopt;
        }
        const std::size_t second = text_.find_first_not_of('=', at_ + 1);
        if (second == std::string_view::npos || text_[second] != '[') {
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

LuaTokens::LuaTokens(std::string_view script) : tokens_(Lexer(script).tokens()) {}

} // namespace laglab::sim
