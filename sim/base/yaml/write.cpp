#include "sim/base/yaml/node.hpp"

#include <yaml.h>

#include <algorithm>

namespace laglab::sim::yaml {
namespace {

constexpr std::size_t line_width = 100;

// About how long it would be on one line.
std::size_t width_of(const Node& node) {
    std::size_t width = node.text.find('\n') == std::string::npos ? node.text.size() : line_width;
    for (const Node& item : node.items) {
        width += width_of(item) + 2;
    }
    for (const Entry& entry : node.entries) {
        width += width_of(entry.key) + width_of(entry.value) + 4;
    }
    return width;
}

yaml_scalar_style_t style_of(const Node& scalar) {
    if (scalar.text.find('\n') != std::string::npos) {
        return YAML_LITERAL_SCALAR_STYLE;
    }
    const bool looks_null = scalar.text.empty() || scalar.text == "~" || scalar.text == "null";
    return looks_null && scalar.is(Node::Kind::scalar) ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                                       : YAML_PLAIN_SCALAR_STYLE;
}

// libyaml chooses quotes wherever the style that is asked for would change the text.
class Emitter {
public:
    explicit Emitter(bool is_one_line) : is_one_line_(is_one_line) {
        if (yaml_emitter_initialize(&emitter_) == 0) {
            throw std::bad_alloc();
        }
        yaml_emitter_set_unicode(&emitter_, 1);
        yaml_emitter_set_width(&emitter_, -1);
        yaml_emitter_set_output(&emitter_, append, &text_);
    }
    Emitter(const Emitter&) = delete;
    Emitter& operator=(const Emitter&) = delete;
    ~Emitter() { yaml_emitter_delete(&emitter_); }

    std::string document(const Node& root) {
        emit(yaml_stream_start_event_initialize(&event_, YAML_UTF8_ENCODING));
        emit(yaml_document_start_event_initialize(&event_, nullptr, nullptr, nullptr, 1));
        add(root, 0, 0);
        emit(yaml_document_end_event_initialize(&event_, 1));
        emit(yaml_stream_end_event_initialize(&event_));
        return std::move(text_);
    }

private:
    static int append(void* text, unsigned char* bytes, std::size_t size) {
        static_cast<std::string*>(text)->append(bytes, bytes + size);
        return 1;
    }

    void emit(int is_initialised) {
        if (is_initialised == 0 || yaml_emitter_emit(&emitter_, &event_) == 0) {
            throw InputError("a text cannot be written as YAML, because it is not UTF-8");
        }
    }

    void add(const Node& node, std::size_t depth, std::size_t column) {
        // A section of steps or of definitions has a line for each.
        const auto is_map = [](const Node& part) { return part.is(Node::Kind::map); };
        const bool is_section =
            depth == 1 && (std::ranges::any_of(node.items, is_map) ||
                           std::ranges::any_of(node.entries, is_map, &Entry::value));
        const bool fits =
            is_one_line_ || (depth > 0 && !is_section && column + width_of(node) < line_width);
        if (node.is(Node::Kind::list)) {
            const auto style = fits ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE;
            emit(yaml_sequence_start_event_initialize(&event_, nullptr, nullptr, 1, style));
            for (const Node& item : node.items) {
                add(item, depth + 1, 2 * depth);
            }
            emit(yaml_sequence_end_event_initialize(&event_));
        } else if (node.is(Node::Kind::map)) {
            const auto style = fits ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE;
            emit(yaml_mapping_start_event_initialize(&event_, nullptr, nullptr, 1, style));
            for (const Entry& entry : node.entries) {
                add_scalar(entry.key);
                add(entry.value, depth + 1, (2 * depth) + entry.key.text.size() + 2);
            }
            emit(yaml_mapping_end_event_initialize(&event_));
        } else {
            add_scalar(node);
        }
    }

    void add_scalar(const Node& scalar) {
        const std::string_view text =
            scalar.is(Node::Kind::nothing) ? std::string_view("null") : scalar.text;
        const auto* bytes = reinterpret_cast<const yaml_char_t*>(text.data());
        emit(yaml_scalar_event_initialize(&event_, nullptr, nullptr, bytes,
                                          static_cast<int>(text.size()), 1, 1, style_of(scalar)));
    }

    bool is_one_line_;
    yaml_emitter_t emitter_{};
    yaml_event_t event_{};
    std::string text_;
};

} // namespace

std::string write(const Node& root) {
    return Emitter(false).document(root);
}

std::string write_on_one_line(const Node& node) {
    const std::string text = Emitter(true).document(node);
    return text.substr(0, text.find('\n'));
}

} // namespace laglab::sim::yaml
