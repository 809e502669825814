#include "sim/base/text/decoding.hpp"

#include "sim/base/text/words.hpp"

#include <iconv.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>

namespace laglab::sim {
namespace {

using namespace std::string_view_literals;

constexpr auto byte_order_marks = std::to_array<std::pair<std::string_view, const char*>>({
    {"\xef\xbb\xbf", "UTF-8"},
    {"\xff\xfe\0\0"sv, "UTF-32LE"},
    {"\0\0\xfe\xff"sv, "UTF-32BE"},
    {"\xff\xfe", "UTF-16LE"},
    {"\xfe\xff", "UTF-16BE"},
});

std::string converted(const Source& source, std::string bytes, const std::string& encoding) {
    iconv_t opened = iconv_open("UTF-8", encoding.c_str());
    if (std::bit_cast<std::intptr_t>(opened) == -1) {
        throw InputError(source.name + ": unknown encoding " + quote(encoding) +
                         "; expected a name such as cp1252, cp932, gbk or utf-16le");
    }
    const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
    const std::string name = lower_case(encoding);
    const std::size_t unit = name.starts_with("utf-32") ? 4 : name.starts_with("utf-16") ? 2 : 1;
    std::string text;
    std::array<char, 4096> block{};
    char* in = bytes.data();
    for (std::size_t left = bytes.size(); left > 0;) {
        char* out = block.data();
        std::size_t room = block.size();
        const std::size_t left_before = left;
        iconv(opened, &in, &left, &out, &room);
        text.append(block.data(), out);
        if (left == left_before) {
            text += unreadable;
            in += std::min(unit, left);
            left -= std::min(unit, left);
        }
    }
    return text;
}

// Files that were joined have a BOM at the start of each.
std::string with_plain_lines(std::string_view text) {
    constexpr std::string_view bom = byte_order_marks.front().first;
    std::string result;
    result.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        if ((result.empty() || result.back() == '\n') && text.substr(at).starts_with(bom)) {
            at += bom.size() - 1;
        } else if (text[at] != '\r') {
            result += text[at];
        } else if (!text.substr(at).starts_with("\r\n") && !text.substr(at).starts_with("\r\r\n")) {
            result += '\n';
        }
    }
    return result;
}

void refuse_packages(const Source& source, std::string_view bytes) {
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
        throw InputError({&source, 1, 1},
                         "this is a workbook or an archive, and not text; save the sheet as CSV");
    }
    if (bytes.starts_with("\xc1\x83\x2a\x9e")) {
        throw InputError({&source, 1, 1}, "this is an Unreal asset, and not text; export it from "
                                          "the editor as CSV or JSON");
    }
}

} // namespace

DecodedText decode(const Source& source, std::string_view bytes, const EncodingName& named) {
    refuse_packages(source, bytes);
    DecodedText decoded;
    if (const auto marked = std::ranges::find_if(
            byte_order_marks, [&](const auto& mark) { return bytes.starts_with(mark.first); });
        marked != byte_order_marks.end()) {
        decoded.encoding = marked->second;
    } else if (named && (!utf8::is_valid(bytes) || bytes.find('\0') != std::string_view::npos)) {
        decoded.encoding = *named;
    }
    decoded.text = with_plain_lines(decoded.encoding == "UTF-8"
                                        ? utf8::replace_invalid(bytes)
                                        : converted(source, std::string(bytes), decoded.encoding));
    if (const auto nul = std::ranges::find(decoded.text, '\0'); nul != decoded.text.end()) {
        throw InputError(
            {&source, static_cast<std::uint32_t>(std::count(decoded.text.begin(), nul, '\n') + 1),
             1},
            "this line has a NUL byte, so the file is not text, or is in more than one encoding; "
            "for UTF-16 without a BOM, add --encoding utf-16le");
    }
    return decoded;
}

bool is_readable(std::string_view text) {
    return !has_part(text, unreadable);
}

std::string not_readable(std::string_view text) {
    return quote(text) + " is not valid text; save the file as UTF-8, or name its encoding, such "
                         "as with --encoding cp1252";
}

void require_readable(const Place& place, std::string_view text) {
    if (!is_readable(text)) {
        throw InputError(place, not_readable(text));
    }
}

} // namespace laglab::sim
