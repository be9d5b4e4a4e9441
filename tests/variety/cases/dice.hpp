#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace glcu::test::variety {

/// Random numbers that depend only on the seed. The standard distributions differ between
/// libraries, so a seed would not name the same case everywhere.
class Dice {
public:
    /// Dice with the same seed and different `sequence` numbers are unrelated.
    Dice(unsigned seed, unsigned sequence) : state_{(std::uint64_t{sequence} << 32U) | seed} {}

    /// From `least` to `most`, inclusive.
    int between(int least, int most) {
        return least + static_cast<int>(next() % static_cast<std::uint64_t>(most - least + 1));
    }

    bool chance(int percent) { return between(0, 99) < percent; }

private:
    /// The SplitMix64 generator.
    std::uint64_t next() {
        state_ += 0x9E3779B97F4A7C15U;
        std::uint64_t mixed = (state_ ^ (state_ >> 30U)) * 0xBF58476D1CE4E5B9U;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBU;
        return mixed ^ (mixed >> 31U);
    }

    std::uint64_t state_;
};

/// One thing that a case varies, and its value in that case. Both are string literals.
struct Feature {
    std::string_view name;
    std::string_view value;

    /// Descriptions and tables leave out the features that a case does not use.
    [[nodiscard]] bool is_off() const { return value == "no"; }
};

using Features = std::vector<Feature>;

template <class T>
struct Choice {
    T value;
    std::string_view name;
    int weight = 1;  ///< 0 where GL or this context does not allow the choice.
};

/// Dice that record each choice as a feature of the case.
class Draw : public Dice {
public:
    explicit Draw(unsigned seed) : Dice{seed, 0} {}

    /// Picks by weight. With an empty `feature`, the choice is not recorded.
    template <class T>
    T pick(std::string_view feature, std::initializer_list<Choice<T>> choices) {
        int total = 0;
        for (const Choice<T>& choice : choices) total += choice.weight;
        const Choice<T>* chosen = choices.begin();
        for (int rest = between(0, total - 1); rest >= chosen->weight; ++chosen) {
            rest -= chosen->weight;
        }
        if (!feature.empty()) note(feature, chosen->name);
        return chosen->value;
    }

    bool flag(std::string_view feature, int percent) { return note_if(feature, chance(percent)); }

    void note(std::string_view feature, std::string_view value) {
        features_.push_back({feature, value});
    }

    bool note_if(std::string_view feature, bool on) {
        note(feature, on ? "yes" : "no");
        return on;
    }

    [[nodiscard]] const Features& features() const { return features_; }

private:
    Features features_;
};

}  // namespace glcu::test::variety
