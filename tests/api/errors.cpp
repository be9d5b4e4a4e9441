// Errors, messages, the loader and the diagnosis.

#include <glcu/glcu.hpp>

#include <stdexcept>
#include <string>
#include <string_view>

#include "gives.hpp"

namespace api {

using glcu::Finding;
using glcu::Reason;

static_assert(numbered_in_order(
    Reason::no_gl_context, Reason::gl_too_old, Reason::wrong_share_group, Reason::unknown_name,
    Reason::object_deleted, Reason::wrong_target, Reason::unsupported_target, Reason::multisampled,
    Reason::no_storage, Reason::three_channels, Reason::unsupported_format, Reason::texel_mismatch,
    Reason::mapped_by_gl, Reason::invalid_argument, Reason::moved_from, Reason::already_mapped,
    Reason::listed_twice, Reason::not_in_map, Reason::map_ended, Reason::out_of_range,
    Reason::size_mismatch, Reason::integer_sampler, Reason::no_cuda_device,
    Reason::wrong_cuda_context, Reason::wrong_stream, Reason::stream_capturing,
    Reason::direct_unavailable, Reason::out_of_memory, Reason::earlier_kernel_fault,
    Reason::cuda_failure, Reason::base_level, Reason::out_of_capacity, Reason::unreadable_file,
    Reason::compile_failed, Reason::invalid_image, Reason::wrong_architecture,
    Reason::unknown_symbol, Reason::argument_mismatch, Reason::launch_limit));

static_assert(numbered_in_order(Finding::direct_works, Finding::no_driver, Finding::old_driver,
                                Finding::no_device, Finding::no_gl_context, Finding::gl_too_old,
                                Finding::wsl2, Finding::software_renderer, Finding::hybrid_graphics,
                                Finding::other_egl_device, Finding::other_gpu,
                                Finding::registration_refused, Finding::round_trip_failed));

void use_error() {
    static_assert(std::derived_from<glcu::Error, std::runtime_error>);
    const glcu::SourceLocation here{.file = "renderer.cpp", .line = 7};
    const glcu::Error error{Reason::cuda_failure, "words", cudaErrorUnknown, here};
    gives<Reason>(glcu::Error{Reason::moved_from, "words"}.reason());
    gives<cudaError_t>(error.cuda_status());
    gives<glcu::SourceLocation>(error.where());
}

void use_settings(void* (*as_sdl)(const char*), void (*(*as_glfw)(const char*))()) {
    glcu::set_message_handler([](std::string_view) {});
    glcu::set_message_handler(nullptr);
    glcu::set_gl_loader(as_sdl);
    glcu::set_gl_loader(as_glfw);
    glcu::set_gl_loader([as_sdl](const char* name) { return as_sdl(name); });
    glcu::set_gl_loader(nullptr);
}

void use_diagnosis() {
    const auto [found, advised] = glcu::diagnose();
    gives<glcu::Diagnosis>(glcu::Diagnosis{.facts = found, .advice = advised});

    const glcu::CudaDeviceFacts device{
        .name = "GPU", .compute_capability = {.major = 9, .minor = 0}, .memory_bytes = 1};
    const glcu::Facts facts{.gl = glcu::GlFacts{.vendor = "NVIDIA",
                                                .renderer = "GPU",
                                                .version = "4.6",
                                                .window_system = "EGL",
                                                .recent_enough = true},
                            .cuda = glcu::CudaFacts{.driver_version = 13000,
                                                    .runtime_version = 13000,
                                                    .status = cudaSuccess,
                                                    .devices = {device},
                                                    .current_device = 0},
                            .wsl = false,
                            .gl_devices = {0},
                            .registration = cudaSuccess,
                            .round_trip = glcu::RoundTripFacts{.microseconds = 1, .failure = ""},
                            .direct_formats = {"GL_RGBA8"}};
    const glcu::Advice advice = glcu::advise(facts);
    gives<Finding>(advice.finding);
    gives<std::optional<glcu::Route>>(advice.route);
    gives<std::string>(advice.cause);
    gives<std::string>(advice.remedy);
}

}  // namespace api
