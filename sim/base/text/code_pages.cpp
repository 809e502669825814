// ICU's own detector wants paragraphs of prose. These files have a few names among much ASCII, so
// each code page is judged by how many of the letters that it gives are everyday ones in its
// language.
#include "sim/base/text/code_pages.hpp"

#include <unicode/ulocdata.h>
#include <unicode/unistr.h>
#include <unicode/uset.h>

#include <array>

namespace laglab::sim {
namespace {

struct CodePage {
    const char* name;
    const char* language;
};

constexpr auto other_scripts = std::to_array<CodePage>({{"GBK", "zh"},
                                                        {"Shift_JIS", "ja"},
                                                        {"EUC-KR", "ko"},
                                                        {"Big5", "zh_Hant"},
                                                        {"windows-1251", "ru"},
                                                        {"cp866", "ru"}});

// Accents stand among plain letters, where other scripts come in runs. Shift JIS breaks its runs
// with plain bytes, but starts each kana with one of two others.
bool is_western(std::string_view bytes) {
    const auto starts_kana = [&](std::size_t at) {
        return bytes[at] == '\x82' || bytes[at] == '\x83';
    };
    std::size_t lone = 0;
    std::size_t in_runs = 0;
    std::size_t run = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if ((bytes[at] & 0x80) == 0) {
            run = 0;
        } else if (++run > 2 || (at >= 2 && starts_kana(at) && starts_kana(at - 2))) {
            ++in_runs;
        } else {
            ++lone;
        }
    }
    return 8 * in_runs < lone;
}

double everyday_share(std::string_view bytes, const CodePage& page) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalULocaleDataPointer language(ulocdata_open(page.language, &status));
    const icu::LocalUSetPointer letters(ulocdata_getExemplarSet(
        language.getAlias(), nullptr, USET_CASE_INSENSITIVE, ULOCDATA_ES_STANDARD, &status));
    if (letters.isNull() != 0) {
        return 0;
    }
    const icu::UnicodeString text(bytes.data(), static_cast<std::int32_t>(bytes.size()), page.name);
    double foreign = 0;
    double everyday = 0;
    for (std::int32_t at = 0; at < text.length(); ++at) {
        constexpr char16_t substitute = 0x1a; // For a byte that the code page does not have.
        if (text[at] >= 0x80 || text[at] == substitute) {
            ++foreign;
            everyday += uset_contains(letters.getAlias(), text[at]) != 0 ? 1 : 0;
        }
    }
    return foreign > 0 ? everyday / foreign : 0;
}

} // namespace

const char* likeliest_code_page(std::string_view bytes) {
    const char* likeliest = "windows-1252";
    if (is_western(bytes)) {
        return likeliest;
    }
    double most = 0.4;
    for (const CodePage& page : other_scripts) {
        if (const double share = everyday_share(bytes, page); share > most) {
            most = share;
            likeliest = page.name;
        }
    }
    return likeliest;
}

} // namespace laglab::sim
