#include "bindings/diagnosis.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <glcu/diagnose.hpp>

#include "core/context.hpp"

namespace glcu::python {

nb::dict diagnosis_fields() {
    const auto [facts, advice] = call([] {
        const auto lock = lock_package();
        return diagnose();
    });
    nb::dict fields;
    fields["finding"] = static_cast<int>(advice.finding);
    fields["route"] = nb::none();
    if (advice.route) fields["route"] = advice.route == Route::direct ? "direct" : "copy";
    fields["cause"] = advice.cause;
    fields["remedy"] = advice.remedy;

    const GlFacts gl = facts.gl.value_or(GlFacts{});
    fields["gl_vendor"] = gl.vendor;
    fields["gl_renderer"] = gl.renderer;
    fields["gl_version"] = gl.version;
    fields["window_system"] = gl.window_system;

    std::vector<std::string> devices;
    devices.reserve(facts.cuda.devices.size());
    for (const CudaDeviceFacts& device : facts.cuda.devices) devices.push_back(device.name);
    fields["cuda_driver"] = facts.cuda.driver_version;
    fields["cuda_runtime"] = facts.cuda.runtime_version;
    fields["cuda_devices"] = devices;
    fields["gl_devices"] = facts.gl_devices;

    const bool timed = facts.round_trip && facts.round_trip->failure.empty();
    fields["round_trip_microseconds"] =
        timed ? std::optional{facts.round_trip->microseconds} : std::nullopt;
    return fields;
}

}  // namespace glcu::python
