// Finds the features that failing cases have in common.

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "variety/report/report.hpp"

namespace glcu::test::variety {
namespace {

/// A case, with its features as indices into a list of "name=value" texts.
struct Sample {
    const Record* record;
    std::vector<std::size_t> features;

    [[nodiscard]] bool failed() const { return record->outcome.verdict == Verdict::wrong; }
    [[nodiscard]] bool has(std::size_t feature) const {
        return std::ranges::find(features, feature) != features.end();
    }
};

using Samples = std::vector<const Sample*>;

struct Share {
    int failures = 0;
    int cases = 0;

    /// High for a set of cases that has many failures and little else. The square root favours a
    /// few large groups over many small ones that share features by chance.
    [[nodiscard]] double score() const {
        const double rate = cases == 0 ? 0 : static_cast<double>(failures) / cases;
        return failures * std::sqrt(rate);
    }
};

Share share_of(const Samples& samples) {
    return {static_cast<int>(std::ranges::count_if(samples, &Sample::failed)),
            static_cast<int>(samples.size())};
}

/// Narrows `samples` by one feature at a time, while that sets the failures apart better. Returns
/// those features.
std::string narrow(Samples& samples, const std::vector<std::string>& names) {
    constexpr int most_features = 5;
    constexpr double least_gain = 1.05;
    std::string common;
    for (int step = 0; step < most_features; ++step) {
        std::vector<Share> shares(names.size());
        for (const Sample* sample : samples) {
            const int failed = sample->failed() ? 1 : 0;
            for (const std::size_t feature : sample->features) {
                shares[feature].failures += failed;
                ++shares[feature].cases;
            }
        }
        const auto best = std::ranges::max_element(shares, {}, &Share::score);
        if (best->score() < least_gain * share_of(samples).score()) break;
        const auto feature = static_cast<std::size_t>(best - shares.begin());
        std::erase_if(samples, [&](const Sample* sample) { return !sample->has(feature); });
        common += ' ' + names[feature];
    }
    return common.empty() ? " any features" : common;
}

/// The features that every one of the failures uses.
std::string shared_by_all(const Samples& failures, const std::vector<std::string>& names) {
    const Sample& first = *failures.front();
    std::string shared;
    for (std::size_t i = 0; i < first.features.size(); ++i) {
        const auto has_it = [&](const Sample* sample) { return sample->has(first.features[i]); };
        if (!first.record->features[i].is_off() && std::ranges::all_of(failures, has_it)) {
            shared += ' ' + names[first.features[i]];
        }
    }
    return shared;
}

std::vector<Sample> index_features(std::span<const Record> records,
                                   std::vector<std::string>& names) {
    std::map<std::string, std::size_t> indices;
    std::vector<Sample> samples;
    for (const Record& record : records) {
        // A refused case says nothing about whether its features work.
        if (record.outcome.verdict == Verdict::refused) continue;
        Sample sample{&record, {}};
        for (const Feature& feature : record.features) {
            std::string name = std::string{feature.name}.append("=").append(feature.value);
            const auto [entry, added] = indices.try_emplace(name, names.size());
            if (added) names.push_back(std::move(name));
            sample.features.push_back(entry->second);
        }
        samples.push_back(std::move(sample));
    }
    return samples;
}

}  // namespace

std::string group_failures(std::span<const Record> records, std::size_t most_characters) {
    const auto is_wrong = [](const Record& record) {
        return record.outcome.verdict == Verdict::wrong;
    };
    if (std::ranges::none_of(records, is_wrong)) return {};
    std::vector<std::string> names;
    const std::vector<Sample> samples = index_features(records, names);
    Samples passed;
    std::map<std::string, Samples> by_symptom;
    for (const Sample& sample : samples) {
        (sample.failed() ? by_symptom[sample.record->outcome.label] : passed).push_back(&sample);
    }
    std::string text = "Failures, by the features that they share:\n";
    for (const auto& [label, failures] : by_symptom) {
        const std::string shared = shared_by_all(failures, names);
        if (failures.size() > 1 && !shared.empty())
            text.append(label).append(", always with").append(shared) += '\n';
    }
    // The symptoms take turns, so that a common one cannot crowd out a rare one.
    while (!by_symptom.empty() && text.size() < most_characters) {
        for (auto& [label, failures] : by_symptom) {
            if (text.size() >= most_characters) break;
            Samples group = failures;
            group.insert(group.end(), passed.begin(), passed.end());
            const std::string common = narrow(group, names);
            const Share share = share_of(group);
            const Record& example = *group.front()->record;
            constexpr std::size_t detail_characters = 100;
            text.append(label).append(" in " + std::to_string(share.failures));
            text.append(" of " + std::to_string(share.cases)).append(" with").append(common);
            text.append("; seed " + std::to_string(example.seed) + ": ");
            text.append(example.outcome.detail, 0, detail_characters).append("\n");
            group.resize(static_cast<std::size_t>(share.failures));
            std::erase_if(failures, [&](const Sample* sample) {
                return std::ranges::binary_search(group, sample);
            });
        }
        std::erase_if(by_symptom, [](const auto& entry) { return entry.second.empty(); });
    }
    for (const auto& [label, failures] : by_symptom) {
        text += label + " in " + std::to_string(failures.size()) + " more\n";
    }
    return text;
}

}  // namespace glcu::test::variety
