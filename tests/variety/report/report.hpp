#pragma once

// Sums up a run in a few thousand characters, so that its log alone shows what fails and why.

#include <span>
#include <string>

#include "variety/cases/dice.hpp"
#include "variety/verdict.hpp"

namespace glcu::test::variety {

struct Record {
    unsigned seed = 0;
    Features features;  ///< The case's features, and the route that was taken.
    Outcome outcome;
    double seconds = 0;
};

Record make_record(const Case& drawn, const Outcome& outcome, double seconds);

/// The case's description and its outcome, on one line.
std::string log_line(const Case& drawn, const Outcome& outcome);

/// Sorts the failures by symptom, and names for each group the few features that best set it apart
/// from the cases that passed. Stops when the text has about `most_characters`.
std::string group_failures(std::span<const Record> records, std::size_t most_characters);

/// The counts for each route and for each value of each feature, and the groups of failures.
std::string summarise(std::span<const Record> records);

}  // namespace glcu::test::variety
