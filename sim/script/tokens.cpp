#include "sim/script/tokens.hpp"

#include <optional>
#include <string>

namespace laglab::sim {
namespace {

bool is_word_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_';
}

// Skips [[...]] or [==[...]==], if one starts there.
std::optional<std::string_view> take_long_bracket(std::string_view text, std::size_t& at) {
    const std::size_t second =
        text.substr(at).starts_with('[') ? text.find_first_not_of('=', at + 1) : text.size();
    if (second >= text.size() || text[second] != '[') {
        return std::nullopt;
    }
    std::string closer(second - at + 1, '=');
    closer.front() = closer.back() = ']';
    const std::size_t end = std::min(text.find(closer, second), text.size());
    at = end + closer.size();
    return text.substr(second + 1, end - second - 1);
}

LuaToken take_token(std::string_view text, std::size_t& at) {
    const std::size_t start = at;
    if (const std::optional<std::string_view> contents = take_long_bracket(text, at)) {
        return {LuaToken::Kind::literal, *contents, start};
    }
    const char first = text[at++];
    if (first == '"' || first == '\'') {
        while (at < text.size() && text[at] != first) {
            at += text[at] == '\\' ? 2U : 1U;
        }
        const std::string_view contents = text.substr(start + 1, at++ - start - 1);
        // What an escape stands for is left for Lua to find out.
        const bool is_plain = contents.find('\\') == std::string_view::npos;
        return {is_plain ? LuaToken::Kind::literal : LuaToken::Kind::other,
                is_plain ? contents : text.substr(start, at - start), start};
    }
    const bool is_word = is_word_byte(first);
    while (at < text.size() &&
           (is_word ? is_word_byte(text[at]) : first == '.' && text[at] == '.')) {
        ++at;
    }
    return {is_word ? LuaToken::Kind::word : LuaToken::Kind::other, text.substr(start, at - start),
            start};
}

} // namespace

LuaTokens::LuaTokens(std::string_view script) {
    for (std::size_t at = 0; at < script.size();) {
        if (script.substr(at).starts_with("--")) {
            at += 2;
            if (!take_long_bracket(script, at)) {
                at = script.find('\n', at);
            }
        } else if (static_cast<unsigned char>(script[at]) <= ' ') {
            ++at;
        } else {
            tokens_.push_back(take_token(script, at));
        }
    }
}

} // namespace laglab::sim
