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

/// Adds an option that takes three numbers from `least` up, with commas or x between them.
template <class Vector, class Number>
void add_triple(Program& program, const std::string& name, const std::string& form, Number least,
                std::optional<Vector>& target, const std::string& help) {
    const auto assign = [=, &target](const CLI::results_t& given) {
        const auto parts = to_numbers<Number>(split(given.front(), "xX, "));
        const auto usable = [least](Number part) { return part >= least && part < 1e30; };
        if (parts.size() != 3 || !std::ranges::all_of(parts, usable)) {
            throw BadInput{name + " takes " + form + ", three " +
                           (std::is_integral_v<Number> ? "whole " : "") + "numbers " +
                           (least > 0 ? "above 0" : "from 0 up") + ", not " +
                           excerpt(given.front())};
        }
        target = Vector{parts[0], parts[1], parts[2]};
        return true;
    };
    program.app().add_option(name, CLI::callback_t{assign}, help)->type_name(form);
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

void add_load_options(Program& program, LoadOptions& load) {
    std::vector<std::pair<std::string, std::optional<VoxelType>>> types;
    types.reserve(type_names.size() + 2);
    for (const char* name : type_names) types.emplace_back(name, type_named(name));
    for (const char* name : {"float", "double"}) types.emplace_back(name, type_named(name));
    add_triple(program, "--dims", "XxYxZ", 1, load.size, "The size of a raw file");
    program.add("--type", load.type, types, "The voxel type of a raw file");
    program.add("--big-endian", load.big_endian, "A raw file has its high bytes first");
    program.add("--channel", load.channel, {0, 1 << 20}, "The channel to show, counted from 0");
    program.add("--series", load.series, "The number or UID of the DICOM series to show");
    add_triple(program, "--spacing", "X,Y,Z", 1e-29, load.spacing, "Replace the size of a voxel");
}

void add_file_options(Program& program, FileOptions& options) {
    add_load_options(program, options.load);
    program.add("--info", options.info, "Describe the file in JSON and exit; needs no GPU");
    add_triple(program, "--voxel", "X,Y,Z", 0, options.voxel, "Add this voxel's value to --info");
}

void check_file_options(const FileOptions& options, bool has_file) {
    if (options.voxel && !options.info) throw BadInput{"--voxel needs --info"};
    if (has_file) return;
    const LoadOptions& load = options.load;
    if (options.info) throw BadInput{"--info needs a file"};
    if (load.is_raw()) throw BadInput{"--dims, --type and --big-endian need a raw file"};
    if (load.channel || load.series || load.spacing) {
        throw BadInput{"--channel, --series and --spacing need a file"};
    }
}

Scan load_with_progress(const std::filesystem::path& path, const LoadOptions& options) {
    Scan scan;
    {
        ProgressLine line{path.string()};
        scan = load(path, options, [&line](double share) { line.show(share); });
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
