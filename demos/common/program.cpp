#include "common/program.hpp"

#include "common/errors.hpp"
#include "common/image.hpp"
#include "common/output_file.hpp"

#include <glcu/error.hpp>

#include <fcntl.h>
#include <unistd.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <iostream>
#include <new>
#include <sstream>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace demo {
namespace {

constexpr Limits<int> side_limits{1, 16384};

/// Parses all of `text` as a number. Returns nothing if that fails or the number is out of range.
template <class Number>
std::optional<Number> parse_number(std::string_view text, Limits<Number> limits) {
    Number value{};
    const char* last = std::to_address(text.end());
    const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, value);
    if (error == std::errc{} && end == last && value >= limits.least && value <= limits.most) {
        return value;
    }
    return std::nullopt;
}

template <class Number>
std::string describe(Limits<Number> limits) {
    std::ostringstream text;
    text << "from " << limits.least << " to " << limits.most;
    return text.str();
}

std::optional<Size> parse_size(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string_view::npos) return std::nullopt;
    const auto width = parse_number(text.substr(0, cross), side_limits);
    const auto height = parse_number(text.substr(cross + 1), side_limits);
    if (!width || !height) return std::nullopt;
    return Size{*width, *height};
}

/// Checks the file while the options are parsed, so that a mistake shows before any work is done.
std::optional<std::filesystem::path> parse_output(const std::string& text) {
    if (text.empty()) return std::nullopt;
    check_output(text);
    output_format(text);
    return text;
}

[[noreturn]] void fail_standard_output() {
    throw BadInput{"cannot write to standard output" +
                   (errno == 0 ? "" : ": " + std::generic_category().message(errno))};
}

struct Wording {
    std::string name;
    std::string placeholder;
    std::string help;
    std::string expected;
};

/// Adds an option that sets `target`. `parse` converts the text, and returns nothing if it is
/// invalid.
template <class Target, class Parse>
void add_parsed(CLI::App& app, const Wording& wording, Target& target, const Parse& parse) {
    const auto assign = [wording, &target, parse](const std::string& text) {
        const auto value = parse(text);
        if (!value) {
            throw BadInput{wording.name + " takes " + wording.expected + ", not '" + text + "'"};
        }
        const auto& parsed = *value;
        target = parsed;
    };
    app.add_option_function<std::string>(wording.name, assign, wording.help)
        ->type_name(wording.placeholder);
}

int exit_code_of(glcu::Reason reason) {
    switch (reason) {
        case glcu::Reason::out_of_memory: return exit_code::bad_input;
        case glcu::Reason::gl_context_lost:
        case glcu::Reason::gl_too_old:
        case glcu::Reason::no_cuda_device:
        case glcu::Reason::direct_unavailable: return exit_code::unavailable;
        default: return exit_code::failed_check;
    }
}

}  // namespace

void flush_standard_output() {
    errno = 0;  // Both kinds of stream remember an earlier failure, but not its cause.
    if (!std::cout.flush() || std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        fail_standard_output();
    }
}

Program::Program(const std::string& name, const std::string& description)
    : app_{std::make_unique<CLI::App>(description, name)} {}

Program::~Program() = default;

void Program::add(Options& options) {
    add("--headless", options.headless, "Open no window, and write a picture");
    add_parsed(*app_,
               {"--size", "WxH", "Size of the picture in pixels",
                "WIDTHxHEIGHT, each " + describe(side_limits)},
               options.size, parse_size);
    add("--frames", options.frames, {1, 1'000'000'000}, "End after this many frames");
    add_parsed(*app_,
               {"--output", "FILE", "Write the last frame to this .png, .jpg, .bmp or .tga file",
                "a file name"},
               options.output, parse_output);
    add("--device", options.device,
        {{"auto", Device::automatic}, {"cuda", Device::cuda}, {"cpu", Device::cpu}},
        "Run the kernels, or their host reference");
    add("--route", options.route,
        {{"automatic", glcu::Route::automatic},
         {"direct", glcu::Route::direct},
         {"copy", glcu::Route::copy}},
        "How data passes between CUDA and OpenGL");
}

void Program::add(const std::string& name, std::optional<std::filesystem::path>& path,
                  const std::string& help) {
    add_parsed(*app_, {name, "FILE", help, "a file name"}, path, [](const std::string& text) {
        return text.empty() ? std::nullopt : std::optional{text};
    });
}

void Program::add(const std::string& name, std::optional<int>& number, Limits<int> limits,
                  const std::string& help) {
    add_parsed(*app_, {name, "N", help, "a whole number " + describe(limits)}, number,
               [limits](const std::string& text) { return parse_number(text, limits); });
}

void Program::add(const std::string& name, std::optional<float>& number, Limits<float> limits,
                  const std::string& help) {
    add_parsed(*app_, {name, "X", help, "a number " + describe(limits)}, number,
               [limits](const std::string& text) { return parse_number(text, limits); });
}

void Program::add(const std::string& name, bool& flag, const std::string& help) {
    app_->add_flag_callback(name, [&flag] { flag = true; }, help);
}

void Program::add(const std::string& name, std::optional<std::string>& text,
                  const std::string& help) {
    add_parsed(*app_, {name, "TEXT", help, "some text"}, text,
               [](const std::string& given) { return std::optional{given}; });
}

void Program::add_choice(const std::string& name, const std::vector<std::string>& words,
                         const std::function<void(std::size_t)>& choose, const std::string& help) {
    std::string names;
    for (const std::string& word : words) names += (names.empty() ? "" : "|") + word;
    const auto assign = [=](const std::string& text) {
        const auto found = std::ranges::find(words, text);
        if (found == words.end()) throw BadInput{name + " takes " + names + ", not '" + text + "'"};
        choose(static_cast<std::size_t>(found - words.begin()));
    };
    app_->add_option_function<std::string>(name, assign, help)->type_name(names);
}

int Program::run(int argc, const char* const* argv, const std::function<void()>& body) {
    const auto fail = [this](int code, const std::string& cause) {
        std::cerr << app_->get_name() << ": " << cause << '\n';
        return code;
    };
    try {
        // If it is closed, the next file that is opened would receive the text instead.
        if (fcntl(STDOUT_FILENO, F_GETFD) == -1) fail_standard_output();
        try {
            app_->parse(argc, argv);
            body();
        } catch (const CLI::Success& request) {
            app_->exit(request);  // Prints the help.
        }
        flush_standard_output();
        return exit_code::success;
    } catch (const CLI::ParseError& error) {
        return fail(exit_code::bad_input, std::string{error.what()} + " (see --help)");
    } catch (const BadInput& error) {
        return fail(exit_code::bad_input, error.what());
    } catch (const std::bad_alloc&) {
        return fail(exit_code::bad_input, "the data does not fit in this machine's memory");
    } catch (const Unavailable& error) {
        return fail(exit_code::unavailable, error.what());
    } catch (const glcu::Error& error) {
        return fail(exit_code_of(error.reason()), error.what());
    } catch (const std::exception& error) {
        return fail(exit_code::failed_check, error.what());
    }
}

}  // namespace demo
