#include "unit/common/process.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

namespace demo::test {
namespace {

/// Drops a reader's progress lines. On a busy machine even a small file is slow enough to get them.
std::string without_progress(const std::string& errors) {
    std::istringstream lines{errors};
    std::string kept;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("Reading ") && line.ends_with('%')) continue;
        kept += lines.eof() ? line : line + '\n';
    }
    return kept;
}

}  // namespace

Outcome run_in(const ScratchFolder& folder, const std::string& command) {
    const auto programs = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    const std::string script =
        "cd '" + (folder / ".").string() + "' && export PATH='" + programs.string() +
        "':\"$PATH\" && " + "unset DISPLAY WAYLAND_DISPLAY && (" + command + ") >stdout 2>stderr";
    // NOLINTNEXTLINE(bugprone-command-processor): the tests' own commands, typed as in a shell
    const int status = std::system(script.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, folder.read("stdout"),
            without_progress(folder.read("stderr"))};
}

std::string with_display() { return "'" GLCU_TESTS "/support/with-display' "; }

std::string with_window_actions(const std::string& actions) {
    return with_display() + "sh '" GLCU_TESTS "/unit/common/drive_window.sh' '" + actions + "' ";
}

testing::AssertionResult failed_with(const Outcome& outcome, int exit_code,
                                     std::string_view cause) {
    if (outcome.exit_code == exit_code && std::ranges::count(outcome.errors, '\n') == 1 &&
        outcome.errors.find(cause) != std::string::npos) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << "wanted exit code " << exit_code << " and one line with '" << cause << "', but got "
           << outcome.exit_code << " and: " << outcome.errors;
}

Subject find_subject(const Image& image) {
    constexpr int brightest_background = 75;
    const auto [width, height] = image.size;
    Size low = image.size;
    Size high;
    double count = 0.0;
    double sum_x = 0.0;
    double sum_y = 0.0;
    for (int index = 0; const Rgba pixel : image.pixels) {
        const int x = index % width;
        const int y = index++ / width;
        if (std::max({pixel.r, pixel.g, pixel.b}) <= brightest_background) continue;
        low = {std::min(low.width, x), std::min(low.height, y)};
        high = {std::max(high.width, x + 1), std::max(high.height, y + 1)};
        count += 1.0;
        sum_x += x + 0.5;
        sum_y += y + 0.5;
    }
    if (count == 0.0) return {};
    return {count / (width * height),
            sum_x / (count * width),
            sum_y / (count * height),
            {high.width - low.width, high.height - low.height}};
}

double difference(const Image& a, const Image& b) {
    double sum = 0.0;
    for (std::size_t index = 0; const Rgba p : a.pixels) {
        const Rgba q = b.pixels.at(index++);
        sum += std::abs(p.r - q.r) + std::abs(p.g - q.g) + std::abs(p.b - q.b);
    }
    return sum / (3.0 * static_cast<double>(a.pixels.size()));
}

}  // namespace demo::test
