#include "doctor/report.hpp"

#include <nlohmann/json.hpp>

namespace demo::doctor {
namespace {

using Json = nlohmann::ordered_json;

const char* finding_name(glcu::Finding finding) {
    using enum glcu::Finding;
    switch (finding) {
        case direct_works: return "direct_works";
        case no_driver: return "no_driver";
        case old_driver: return "old_driver";
        case no_device: return "no_device";
        case no_gl_context: return "no_gl_context";
        case gl_too_old: return "gl_too_old";
        case wsl2: return "wsl2";
        case software_renderer: return "software_renderer";
        case hybrid_graphics: return "hybrid_graphics";
        case other_egl_device: return "other_egl_device";
        case other_gpu: return "other_gpu";
        case registration_refused: return "registration_refused";
        case round_trip_failed: break;
    }
    return "round_trip_failed";
}

Json describe(const glcu::CudaFacts& cuda) {
    Json devices = Json::array();
    for (const glcu::CudaDeviceFacts& device : cuda.devices) {
        devices.push_back({{"name", device.name},
                           {"compute_capability", capability(device)},
                           {"memory_bytes", device.memory_bytes}});
    }
    return {{"driver", cuda.driver_version == 0 ? Json{} : Json(cuda_version(cuda.driver_version))},
            {"runtime", cuda_version(cuda.runtime_version)},
            {"devices", devices},
            {"current_device", cuda.devices.empty() ? Json{} : Json(cuda.current_device)}};
}

Json describe(const glcu::GlFacts& gl) {
    return {{"vendor", gl.vendor},
            {"renderer", gl.renderer},
            {"version", gl.version},
            {"window_system", gl.window_system}};
}

}  // namespace

std::string json_report(const glcu::Facts& facts, const glcu::Advice& advice) {
    const bool timed = facts.round_trip && facts.round_trip->failure.empty();
    const Json report{
        {"gl", facts.gl ? describe(*facts.gl) : Json{}},
        {"cuda", describe(facts.cuda)},
        {"gl_devices", facts.gl_devices},
        {"route", advice.route ? Json(route_name(*advice.route)) : Json{}},
        {"round_trip_microseconds", timed ? Json(facts.round_trip->microseconds) : Json{}},
        {"direct_formats", facts.direct_formats},
        {"finding", finding_name(advice.finding)},
        {"cause", advice.cause},
        {"remedy", advice.remedy.empty() ? Json{} : Json(advice.remedy)}};
    return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace demo::doctor
