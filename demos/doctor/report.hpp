#pragma once

#include <glcu/diagnosis.hpp>

#include <string>

namespace demo::doctor {

std::string text_report(const glcu::Facts& facts, const glcu::Advice& advice);

/// Returns one JSON object, with null for anything that could not be determined.
std::string json_report(const glcu::Facts& facts, const glcu::Advice& advice);

inline const char* route_name(glcu::Route route) {
    return route == glcu::Route::direct ? "direct" : "copy";
}

/// Formats (13, 0) as "13.0".
inline std::string dotted(int major, int minor) {
    return std::to_string(major) + '.' + std::to_string(minor);
}
inline std::string cuda_version(int version) { return dotted(version / 1000, version % 1000 / 10); }
inline std::string capability(const glcu::CudaDeviceFacts& device) {
    return dotted(device.compute_capability.major, device.compute_capability.minor);
}

}  // namespace demo::doctor
