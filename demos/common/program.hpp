#pragma once

#include "common/options.hpp"

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's own name
class App;
}  // namespace CLI

namespace demo {

namespace exit_code {
inline constexpr int success = 0;
inline constexpr int failed_check = 1;
inline constexpr int bad_input = 2;
inline constexpr int unavailable = 3;
}  // namespace exit_code

template <class Number>
struct Limits {
    Number least;
    Number most;
};

/// A demo's command line and its way of ending. The variables given to it are set by `run`, and
/// must live until then. A name without leading dashes is that of a positional argument.
class Program {
public:
    Program(const std::string& name, const std::string& description);
    Program(const Program&) = delete;
    Program(Program&&) = delete;
    Program& operator=(const Program&) = delete;
    Program& operator=(Program&&) = delete;
    ~Program();

    /// Adds --headless, --size, --frames, --output, --device and --route.
    void add(Options& options);
    void add(const std::string& name, bool& flag, const std::string& help);
    void add(const std::string& name, std::optional<std::string>& text, const std::string& help);
    void add(const std::string& name, std::optional<std::filesystem::path>& path,
             const std::string& help);
    void add(const std::string& name, std::optional<int>& number, Limits<int> limits,
             const std::string& help);
    void add(const std::string& name, std::optional<float>& number, Limits<float> limits,
             const std::string& help);

    /// An option that takes one of a few words. `Choice` keeps its value without it.
    template <class Choice>
    void add(const std::string& name, Choice& target,
             const std::vector<std::pair<std::string, std::type_identity_t<Choice>>>& choices,
             const std::string& help) {
        std::vector<std::string> words;
        words.reserve(choices.size());
        for (const auto& choice : choices) words.push_back(choice.first);
        add_choice(
            name, words, [&target, choices](std::size_t index) { target = choices[index].second; },
            help);
    }

    /// For what `add` does not cover, at the price of compiling CLI11 once more.
    [[nodiscard]] CLI::App& app() { return *app_; }

    /// Parses the arguments and calls `body`. Gives the exit code; a failure of either becomes one
    /// line on standard error.
    [[nodiscard]] int run(int argc, const char* const* argv, const std::function<void()>& body);

private:
    void add_choice(const std::string& name, const std::vector<std::string>& words,
                    const std::function<void(std::size_t)>& choose, const std::string& help);

    std::unique_ptr<CLI::App> app_;
};

}  // namespace demo
