#pragma once

#include <string_view>

namespace laglab::sim {

// ICU's name for the legacy code page that makes the most sense of these bytes.
const char* likeliest_code_page(std::string_view bytes);

} // namespace laglab::sim
