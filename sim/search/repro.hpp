// Turns what a search has seen into the smallest scenarios that show it.
#pragma once

#include "sim/search/emulation.hpp"
#include "sim/search/explorer.hpp"

namespace laglab::sim {

struct Repro {
    // What goes wrong in it, each with a sentence. It was shrunk for the first.
    std::vector<std::pair<Symptom, std::string>> symptoms{};
    // These came with the first in every run of the search, but take steps that have been cut.
    std::vector<Symptom> companions{};
    std::uint64_t runs = 0; // Of the search's, those that showed the first.
    bool is_minimal = true;
    std::vector<std::string> causes{}; // What it needs besides its inputs, a sentence each.
    std::size_t fault_count = 0;
    std::vector<std::string> inputs{}; // "150ms  p1  tap: Fire"
    std::vector<Fix> cures{};          // With any one of these added, it passes.
    Emulation emulation{};
    std::string text{}; // The scenario file.
};

struct Repros {
    std::vector<Repro> shrunk;
    std::vector<Symptom> others; // There were too many to shrink these too.
};

// Symptoms that show in one shrunk scenario, or always came together, count as one failure.
// Throws RunError.
Repros make_repros(const Explorer& explorer, const Exploration& exploration, unsigned jobs);

} // namespace laglab::sim
