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

/// Throws `BadInput` if anything that was printed did not arrive.
void flush_standard_output();

template <class Number>
struct Limits {
    Number least;
    Number most;
};

/// Parses a demo's command line and turns its exceptions into exit codes. `run` sets the variables
/// that were passed to `add`, so they must live until then. A name without leading dashes is a
/// positional argument.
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

    /// Adds an option that takes one of a few words. If the option is absent, `target` keeps its
    /// value.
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

    /// The underlying parser, for options that `add` does not cover. A file that uses it has to
    /// include CLI11, which is slow to compile.
    [[nodiscard]] CLI::App& app() { return *app_; }

    /// Parses the arguments, calls `body` and returns the exit code. Any failure is printed as one
    /// line on standard error. A failed write to standard output is a failure too.
    [[nodiscard]] int run(int argc, const char* const* argv, const std::function<void()>& body);

private:
    void add_choice(const std::string& name, const std::vector<std::string>& words,
                    const std::function<void(std::size_t)>& choose, const std::string& help);

    std::unique_ptr<CLI::App> app_;
};

}  // namespace demo
