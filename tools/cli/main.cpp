#include "sim/base/os/terminal.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/logging.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/syntax/commands.hpp"

namespace laglab::cli {
namespace {

ExitStatus carry_out(int argument_count, const char* const* arguments) {
    Parser parser;
    add_scenario_commands(parser);
    add_search_commands(parser);
    add_network_commands(parser);
    const std::variant<Options, ExitStatus> parsed = parser.parse(argument_count, arguments);
    if (const auto* status = std::get_if<ExitStatus>(&parsed)) {
        return *status;
    }
    const auto& options = std::get<Options>(parsed);
    start_logging(options);
    const ExitStatus status = parser.action()(options);
    if (!output_is_intact()) {
        throw std::runtime_error("the results could not be written to standard output");
    }
    return status;
}

} // namespace
} // namespace laglab::cli

int main(int argc, char** argv) {
    using namespace laglab::cli;
    laglab::sim::os::reserve_standard_streams();
    try {
        return code_of(carry_out(argc, argv));
    } catch (const std::exception& error) {
        const ExitStatus status = status_for(error);
        report_error((status == ExitStatus::bad_input ? "" : "laglab: ") +
                     std::string(error.what()));
        return code_of(status);
    }
}
