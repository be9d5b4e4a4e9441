#pragma once

// The experiments behind glcu::diagnose.

#include <array>
#include <cstring>
#include <string>

#include "glcu/detail/route/exported_buffer.hpp"
#include "glcu/facts.hpp"
#include "glcu/scoped_map.hpp"

namespace glcu::detail {

inline std::optional<GlFacts> find_gl_facts() {
    const Gl gl = Gl::find();
    if (!gl.has_current_context()) return {};
    if (gl.GetString(gl::version) == nullptr) return {};  // The context is lost.
    const char* missing = missing_essential(gl);
    return GlFacts{gl.GetString(gl::vendor),  gl.GetString(gl::renderer),
                   gl.GetString(gl::version), gl.window_system.name,
                   missing == nullptr,        missing == nullptr ? "" : missing};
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
        const Registration registration{contexts, request, request.name, target};
        return cudaSuccess;
    } catch (const Error& error) {
        if (target == 0 && !detail::blames_machine(error.cuda_status()))
            throw;  // An owner's constructor would throw this too.
        return error.cuda_status();
    }
}

inline bool can_register(const ContextPair& contexts, const Format& format) {
    Storage storage;
    storage.target = gl::texture_2d;
    storage.format = &format;
    storage.extent = {4, 4, 1};
    storage.levels = 1;
    const QuietErrors quiet{contexts.gl()};  // OpenGL ES may lack the 16-bit normalised formats.
    try {
        const GlTexture texture{contexts.group(), storage};
        return try_registering(contexts, {Kind::texture_2d, texture.name()}, gl::texture_2d) ==
               cudaSuccess;
    } catch (const Error&) {
        return false;
    }
}

/// Why exported memory does not work, or "".
inline std::string try_exporting(const ContextPair& contexts) {
    try {
        const ExportedBuffer buffer{contexts, 1};
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

using ProbeWords = std::array<unsigned, 256>;

/// Reads a buffer in a way that OpenGL ES has too.
inline ProbeWords read_words(const Gl& gl, GlName buffer, const GlBuffer& mappable) {
    ProbeWords words{};
    copy_buffer(gl, {buffer, 0}, {mappable.name(), 0}, sizeof(words));
    const BufferBinding bound{gl, gl::copy_read_buffer, mappable.name()};
    if (const void* mapping =
            gl.MapBufferRange(gl::copy_read_buffer, 0, sizeof(words), gl::map_read_bit)) {
        std::memcpy(words.data(), mapping, sizeof(words));
        gl.UnmapBuffer(gl::copy_read_buffer);
    }
    return words;
}

/// Reports the fastest of several round trips, since the first ones include the cost of starting
/// up.
inline RoundTripFacts time_round_trip(const ContextPair& contexts, const GlBuffer& probe,
                                      Route route) {
    const CudaOwned<cudaStream_t> stream = make_stream(contexts.cuda());
    const GlBuffer mappable{contexts.group(), sizeof(ProbeWords), gl::map_read_bit};
    const Buffer<unsigned> buffer{probe.name(), {Access::read_write, route}};
    RoundTripFacts trip;
    for (unsigned round = 1; round <= 8; ++round) {
        ProbeWords sent{};
        for (unsigned i = 0; i < sent.size(); ++i) sent[i] = (i + round) * 0x9E3779B1U;
        const long long start = now_nanoseconds();
        ScopedMap mapped{stream.get(), buffer};
        detail::check(cudaMemcpyAsync(mapped.span(buffer).data(), sent.data(), sizeof(sent),
                                      cudaMemcpyDefault, stream.get()),
                      "cudaMemcpyAsync");
        mapped.unmap();
        const ProbeWords seen = read_words(contexts.gl(), probe.name(), mappable);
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
    const GlBuffer probe{contexts->group(), sizeof(ProbeWords)};
    if (sharing_obstacle(*contexts).empty())
        facts.registration = try_registering(*contexts, {Kind::buffer, probe.name()}, 0);
    const bool direct = facts.registration == cudaSuccess;
    if (direct) {
        for (const Format& format : formats()) {
            if (can_register(*contexts, format)) facts.direct_formats.emplace_back(format.name);
        }
        facts.export_failure = try_exporting(*contexts);
    }
    facts.round_trip = time_round_trip(*contexts, probe, direct ? Route::direct : Route::copy);
}

}  // namespace glcu::detail
