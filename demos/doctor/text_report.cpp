#include "doctor/report.hpp"

#include <cmath>
#include <iomanip>
#include <sstream>

namespace demo::doctor {
namespace {

/// Prints `label`, and `text` beside it with word wrapping.
void print(std::ostream& out, const std::string& label, const std::string& text) {
    constexpr int indent = 16;
    constexpr std::size_t width = 84;
    out << std::left << std::setw(indent - 1) << label;
    std::istringstream words{text};
    std::size_t used = 0;
    for (std::string word; words >> word; used += word.size() + 1) {
        if (used > 0 && used + word.size() > width) {
            out << '\n' << std::string(indent - 1, ' ');
            used = 0;
        }
        out << ' ' << word;
    }
    out << '\n';
}

}  // namespace

std::string text_report(const glcu::Facts& facts, const glcu::Advice& advice) {
    std::ostringstream out;
    if (const auto& gl = facts.gl) {
        print(out, "GL vendor", gl->vendor);
        print(out, "GL renderer", gl->renderer);
        print(out, "GL version", gl->version + ", through " + gl->window_system);
    } else {
        print(out, "GL", "no context");
    }

    const glcu::CudaFacts& cuda = facts.cuda;
    print(out, "CUDA driver",
          cuda.driver_version == 0 ? "none" : cuda_version(cuda.driver_version));
    print(out, "CUDA runtime", cuda_version(cuda.runtime_version));
    int ordinal = 0;
    for (const glcu::CudaDeviceFacts& device : cuda.devices) {
        std::string text = device.name + ", compute capability " + capability(device) + ", " +
                           std::to_string(device.memory_bytes >> 20U) + " MiB";
        if (ordinal == cuda.current_device) text += ", current";
        for (const int gl_device : facts.gl_devices)
            text += gl_device == ordinal ? ", runs GL" : "";
        print(out, "CUDA device " + std::to_string(ordinal++), text);
    }

    print(out, "Route", advice.route ? route_name(*advice.route) : "none");
    if (const auto& trip = facts.round_trip) {
        print(out, "Round trip",
              trip->failure.empty() ? std::to_string(std::lround(trip->microseconds)) + " us"
                                    : "failed");
    }
    std::string formats;
    for (const std::string& format : facts.direct_formats) formats += format + ' ';
    print(out, "Direct formats", formats.empty() ? "none" : formats);
    print(out, "Finding", advice.cause);
    if (!advice.remedy.empty()) print(out, "Remedy", advice.remedy);
    return out.str();
}

}  // namespace demo::doctor
