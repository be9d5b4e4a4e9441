#include "readers/command_line.hpp"

#include "common/errors.hpp"
#include "readers/io/text.hpp"
#include "readers/voxel_type.hpp"

#include <unistd.h>
#include <CLI/App.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <iostream>

namespace demo::volume {
namespace {

struct Triple {
    std::string name;
    std::string form;
    std::string_view separators;
    int least;
};

void add_triple(Program& program, const Triple& option, std::optional<int3>& target,
                const std::string& help) {
    const auto assign = [option, &target](const CLI::results_t& given) {
        const std::string& text = given.front();
        const std::vector<std::string_view> words = split(text, option.separators);
        std::vector<int> parts;
        for (const std::string_view word : words) {
            const auto number = to_number<int>(trim(word));
            if (number && *number >= option.least) parts.push_back(*number);
        }
        if (words.size() != 3 || parts.size() != 3) {
            throw BadInput{option.name + " takes " + option.form + ", three whole numbers from " +
                           std::to_string(option.least) + " up, not " + excerpt(text)};
        }
        target = int3{parts[0], parts[1], parts[2]};
        return true;
    };
    program.app().add_option(option.name, CLI::callback_t{assign}, help)->type_name(option.form);
}

/// Shows loading progress after the first half second. On a terminal it rewrites one line, and
/// otherwise it prints a line for every 10%.
class ProgressLine {
public:
    explicit ProgressLine(std::string name) : name_{std::move(name)} {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (terminal_ && shown_ >= 0) std::cerr << '\n';
    }

    void show(double share) {
        const int step = terminal_ ? 1 : 10;
        const int percent = static_cast<int>(share * 100.0) / step * step;
        if (percent == shown_ || Clock::now() < quiet_until_) return;
        shown_ = percent;
        std::cerr << (terminal_ ? "\r" : "") << "Reading " << name_ << ": " << percent
                  << (terminal_ ? "%" : "%\n");
    }

private:
    using Clock = std::chrono::steady_clock;

    std::string name_;
    bool terminal_ = isatty(STDERR_FILENO) != 0;
    Clock::time_point quiet_until_ = Clock::now() + std::chrono::milliseconds{500};
    int shown_ = -1;
};

/// Returns the shortest text that parses back to `value`, or null for NaN and infinities, which
/// JSON lacks.
std::string json_number(double value) {
    if (!std::isfinite(value)) return "null";
    std::array<char, 32> text{};
    const bool whole = value == std::trunc(value) && std::abs(value) < 1e15;
    if (whole) return std::to_string(static_cast<std::int64_t>(value));
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string json_array(double x, double y, double z) {
    return "[" + json_number(x) + ", " + json_number(y) + ", " + json_number(z) + "]";
}

}  // namespace

void add_file_options(Program& program, FileOptions& options) {
    add_triple(program, {"--dims", "XxYxZ", "xX,", 1}, options.raw.size, "The size of a raw file");
    program.add("--type", options.raw.type, {voxel_type_words.begin(), voxel_type_words.end()},
                "The voxels of a raw file");
    program.add("--big-endian", options.raw.big_endian, "A raw file has its high bytes first");
    program.add("--info", options.info, "Describe the file in JSON and end; needs no GPU");
    add_triple(program, {"--voxel", "X,Y,Z", ",", 0}, options.voxel,
               "Add this voxel's value to --info");
}

void check_file_options(const FileOptions& options, bool has_file) {
    if (options.voxel && !options.info) throw BadInput{"--voxel needs --info"};
    if (has_file) return;
    if (options.info) throw BadInput{"--info needs a file"};
    if (options.raw.size || options.raw.type || options.raw.big_endian) {
        throw BadInput{"--dims, --type and --big-endian need a raw file"};
    }
}

Scan load_with_progress(const std::filesystem::path& path, const RawLayout& raw) {
    Scan scan;
    {
        ProgressLine line{path.string()};
        scan = load(path, raw, [&line](double share) { line.show(share); });
    }
    for (const std::string& notice : scan.notices) {
        std::cerr << path.string() << ": " << notice << '\n';
    }
    return scan;
}

void print_info(std::ostream& out, const Scan& scan, std::optional<int3> voxel) {
    const int3 size = scan.size;
    if (voxel && (std::min({voxel->x, voxel->y, voxel->z}) < 0 || voxel->x >= size.x ||
                  voxel->y >= size.y || voxel->z >= size.z)) {
        throw BadInput{"--voxel is outside the " + to_string(size) + " voxels, which count from 0"};
    }
    const glm::dvec3 spacing = scan.spacing();
    const Statistics& statistics = scan.statistics;
    const auto statistic = [&](double value) {
        return statistics.finite > 0 ? json_number(value) : "null";
    };
    out << R"({"size": )" << json_array(size.x, size.y, size.z) << R"(, "spacing": )"
        << json_array(spacing.x, spacing.y, spacing.z) << R"(, "type": ")" << type_name(scan.type)
        << R"(", "min": )" << statistic(statistics.min) << R"(, "max": )"
        << statistic(statistics.max) << R"(, "mean": )" << statistic(statistics.mean);
    if (voxel) out << R"(, "voxel": )" << json_number(scan.voxels()[voxel_index(*voxel, size)]);
    out << "}\n";
}

}  // namespace demo::volume
