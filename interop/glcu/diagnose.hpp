#pragma once

#include <array>
#include <string>

#include "glcu/diagnosis.hpp"
#include "glcu/scoped_map.hpp"

namespace glcu {

/// What diagnose() found, and what advise() makes of it.
struct Diagnosis {
    Facts facts;
    Advice advice;
};

namespace detail {

inline std::optional<GlFacts> find_gl_facts() {
    const Gl gl = Gl::find();
    if (!gl.has_current_context()) return {};
    return GlFacts{gl.get_string(gl::vendor), gl.get_string(gl::renderer),
                   gl.get_string(gl::version), gl.window_system.name, gl.is_recent_enough()};
}

inline CudaFacts find_cuda_facts() {
    CudaFacts cuda;
    detail::cleared(cudaDriverGetVersion(&cuda.driver_version));
    // Without a driver, cudaRuntimeGetVersion fails.
    if (detail::cleared(cudaRuntimeGetVersion(&cuda.runtime_version)) != cudaSuccess)
        cuda.runtime_version = CUDART_VERSION;
    int count = 0;
    cuda.status = detail::cleared(cudaGetDeviceCount(&count));
    for (int device = 0; device < count && cuda.status == cudaSuccess; ++device) {
        cudaDeviceProp properties{};
        cuda.status = detail::cleared(cudaGetDeviceProperties(&properties, device));
        cuda.devices.push_back(
            {properties.name, {properties.major, properties.minor}, properties.totalGlobalMem});
    }
    if (cuda.status == cudaSuccess)
        cuda.status = detail::cleared(cudaGetDevice(&cuda.current_device));
    return cuda;
}

inline cudaError_t try_registering(const ContextPair& contexts, const Request& request,
                                   gl::Enum target) {
    try {
        const Registration registration{contexts, request, target};
        return cudaSuccess;
    } catch (const Error& error) {
        if (target == 0 && !detail::blames_machine(error.cuda_status()))
            throw;  // As an owner would.
        return error.cuda_status();
    }
}

inline std::vector<std::string> find_direct_formats(const ContextPair& contexts) {
    std::vector<std::string> names;
    for (const Format& format : formats()) {
        const GlTexture2D texture{contexts};
        contexts.gl().texture_storage_2d(texture.name(), 1, format.gl_format, 4, 4);
        if (try_registering(contexts, {Kind::texture_2d, texture.name()}, gl::texture_2d) ==
            cudaSuccess) {
            names.emplace_back(format.name);
        }
    }
    return names;
}

using ProbeWords = std::array<unsigned, 256>;

/// The fastest of a few, since the first ones pay for starting up.
inline RoundTripFacts time_round_trip(const ContextPair& contexts, const GlBuffer& probe,
                                      Route route) {
    const Buffer<unsigned> buffer{probe.name(), {.route = route}};
    RoundTripFacts trip;
    for (unsigned round = 1; round <= 8; ++round) {
        ProbeWords sent{};
        ProbeWords seen{};
        for (unsigned i = 0; i < sent.size(); ++i) sent[i] = (i + round) * 0x9E3779B1U;
        const long long start = now_nanoseconds();
        ScopedMap mapped{cudaStreamPerThread, buffer};
        detail::check(cudaMemcpyAsync(mapped.span(buffer).data(), sent.data(), sizeof(sent),
                                      cudaMemcpyDefault, cudaStreamPerThread),
                      "cudaMemcpyAsync");
        mapped.unmap();
        contexts.gl().read_buffer(probe.name(), 0, sizeof(seen), seen.data());
        const auto taken = static_cast<double>(now_nanoseconds() - start) / 1000;
        if (round == 1 || taken < trip.microseconds) trip.microseconds = taken;
        if (seen != sent) trip.failure = "OpenGL did not see what CUDA wrote";
    }
    return trip;
}

inline void try_sharing(Facts& facts) {
    const std::shared_ptr<ContextPair> contexts = ContextPair::current("diagnose");
    const RelaxedCaptureScope relaxed;
    const GlDevices gl_side;
    for (const int device : gl_side.list()) facts.gl_devices.push_back(device);
    const GlBuffer probe{*contexts};
    probe.allocate(sizeof(ProbeWords), 0);
    if (sharing_obstacle(*contexts).empty())
        facts.registration = try_registering(*contexts, {Kind::buffer, probe.name()}, 0);
    const bool direct = facts.registration == cudaSuccess;
    if (direct) facts.direct_formats = find_direct_formats(*contexts);
    facts.round_trip = time_round_trip(*contexts, probe, direct ? Route::direct : Route::copy);
}

}  // namespace detail

/// Examines the current GL context and CUDA device, alone and together, and advises. It works with
/// either missing and throws no Error. It waits for GL, takes some milliseconds, and leaves
/// nothing.
inline Diagnosis diagnose() {
    Facts facts{detail::find_gl_facts(), detail::find_cuda_facts(), detail::runs_under_wsl()};
    if (!detail::advise_on_each(facts)) {
        try {
            detail::try_sharing(facts);
        } catch (const Error& error) {
            facts.round_trip = RoundTripFacts{.failure = error.what()};
        }
    }
    return {facts, advise(facts)};
}

}  // namespace glcu
