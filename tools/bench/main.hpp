// Each benchmark defines `run`, and includes this once.
#pragma once

#include <iostream>
#include <span>

namespace laglab::bench {

void run(std::span<char*> arguments);

} // namespace laglab::bench

int main(int count, char** arguments) try {
    laglab::bench::run({arguments, arguments + count});
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
