#include "sim/base/text/decoding.hpp"

#include "sim/base/text/code_pages.hpp"

#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>

namespace laglab::sim {
namespace {

using namespace std::string_view_literals;

Place line_at(const Source& source, std::string_view text, std::size_t offset) {
    return {&source,
            static_cast<std::uint32_t>(std::ranges::count(text.substr(0, offset), '\n') + 1), 1};
}

bool is_utf8(std::string_view bytes) {
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<std::int32_t>(bytes.size()),
                  &status);
    return status != U_INVALID_CHAR_FOUND;
}

// Null for a legacy code page.
const char* unicode_form_of(std::string_view bytes) {
    UErrorCode status = U_ZERO_ERROR;
    const char* marked = ucnv_detectUnicodeSignature(
        bytes.data(), static_cast<std::int32_t>(bytes.size()), nullptr, &status);
    if (marked != nullptr && std::string_view(marked) != "UTF-7") {
        return marked;
    }
    if (bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) &&
        bytes[bytes[0] == 0 ? 2 : 3] == 0) {
        return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
    }
    return is_utf8(bytes) ? "UTF-8" : nullptr;
}

std::string to_plain_utf8(std::string_view bytes, const char* encoding) {
    icu::UnicodeString plain;
    const icu::UnicodeString text(bytes.data(), static_cast<std::int32_t>(bytes.size()), encoding);
    for (std::int32_t at = 0; at < text.length(); ++at) {
        if (const char16_t unit = text[at]; unit != u'\ufeff') {
            plain.append(unit == u'\u00a0' || unit == u'\u202f' ? u' ' : unit);
        }
    }
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* composer = icu::Normalizer2::getNFCInstance(status);
    if (composer == nullptr) {
        throw std::runtime_error(std::string("ICU lacks its data: ") + u_errorName(status));
    }
    std::string result;
    return composer->normalize(plain, status).toUTF8String(result);
}

std::string with_plain_line_ends(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\r') {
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

bool is_ascii(std::string_view text) {
    return std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; });
}

DecodedText decode(const Source& source, std::string_view bytes) {
    refuse_packages(source, bytes);
    const char* unicode = unicode_form_of(bytes);
    DecodedText decoded{.encoding = unicode != nullptr ? unicode : likeliest_code_page(bytes),
                        .is_guess = unicode == nullptr};
    const bool is_marked_utf8 = bytes.starts_with("\xef\xbb\xbf");
    decoded.text = decoded.encoding == "UTF-8" && is_ascii(bytes)
                       ? with_plain_line_ends(bytes)
                       : with_plain_line_ends(to_plain_utf8(bytes, decoded.encoding.c_str()));

    const std::string& text = decoded.text;
    if (const std::size_t at = text.find('\0'); at != std::string::npos) {
        throw InputError(line_at(source, text, at), "this line has a NUL byte, so the file is not "
                                                    "text, or is in more than one encoding");
    }
    if (is_marked_utf8 && !is_utf8(bytes)) {
        throw InputError(line_at(source, text, text.find("\ufffd"sv)),
                         "this line is not UTF-8, as the file's first bytes say; save it again");
    }
    return decoded;
}

} // namespace laglab::sim
