#include "variety/report/report.hpp"

#include <algorithm>
#include <iomanip>
#include <map>
#include <sstream>

namespace glcu::test::variety {
namespace {

constexpr std::size_t report_characters = 5'500;  // The last group may add a line to this.

struct Tally {
    int right = 0;
    int refused = 0;
    int wrong = 0;

    void add(Verdict verdict) {
        if (verdict == Verdict::right) ++right;
        if (verdict == Verdict::refused) ++refused;
        if (verdict == Verdict::wrong) ++wrong;
    }
};

std::string_view value_of(const Record& record, std::string_view name) {
    const auto found = std::ranges::find(record.features, name, &Feature::name);
    return found == record.features.end() ? "" : found->value;
}

void print_route(std::ostream& out, std::span<const Record> records, std::string_view route) {
    int cases = 0;
    int right = 0;
    int copied = 0;
    double seconds = 0;
    std::map<std::string, int> others;
    for (const Record& record : records) {
        if (value_of(record, "route") != route) continue;
        const Outcome& outcome = record.outcome;
        ++cases;
        seconds += record.seconds;
        if (outcome.taken == Route::copy) ++copied;
        if (outcome.verdict == Verdict::right) {
            ++right;
        } else {
            ++others[(outcome.verdict == Verdict::wrong ? "WRONG: " : "refused: ") + outcome.label];
        }
    }
    if (cases == 0) return;
    out << route << ": " << cases << " cases of " << std::fixed << std::setprecision(1)
        << 1000 * seconds / cases << " ms";
    if (route == "auto") out << " (" << copied << " copied)";
    out << ", " << right << " right";
    for (const auto& [label, count] : others) out << ", " << count << ' ' << label;
    out << '\n';
}

void print_features(std::ostream& out, std::span<const Record> records) {
    std::map<std::string_view, std::map<std::string_view, Tally>> tallies;
    for (const Record& record : records) {
        for (const Feature& feature : record.features) {
            if (!feature.is_off()) tallies[feature.name][feature.value].add(record.outcome.verdict);
        }
    }
    out << "By feature, as right/refused!wrong:\n";
    for (const auto& [name, values] : tallies) {
        out << name << ':';
        for (const auto& [value, tally] : values) {
            if (value != "yes") out << ' ' << value;
            out << ' ' << tally.right;
            if (tally.refused > 0) out << '/' << tally.refused;
            if (tally.wrong > 0) out << '!' << tally.wrong;
        }
        out << '\n';
    }
}

}  // namespace

Record make_record(const Case& drawn, const Outcome& outcome, double seconds) {
    Record record{drawn.seed, drawn.features, outcome, seconds};
    // An owner that could not be made was trying the direct route, unless it was told to copy.
    const bool copied = outcome.taken.value_or(drawn.options.route) == Route::copy;
    record.features.push_back({"taken", copied ? "copy" : "direct"});
    return record;
}

std::string log_line(const Case& drawn, const Outcome& outcome) {
    std::string line = describe(drawn) + " ->";
    if (outcome.taken) line += outcome.taken == Route::copy ? " copy," : " direct,";
    if (outcome.verdict == Verdict::right) return line + " right";
    return line + (outcome.verdict == Verdict::wrong ? " WRONG: " : " refused: ") + outcome.label +
           ": " + outcome.detail;
}

std::string summarise(std::span<const Record> records) {
    std::ostringstream routes;
    for (const char* route : {"direct", "auto", "copy"}) print_route(routes, records, route);
    std::ostringstream features;
    print_features(features, records);
    const std::string counts = features.str() + routes.str();
    constexpr std::size_t least_for_groups = 2'000;
    const std::size_t used = std::min(counts.size(), report_characters - least_for_groups);
    return counts + group_failures(records, report_characters - used);
}

}  // namespace glcu::test::variety
