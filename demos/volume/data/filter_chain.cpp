#include "volume/data/filter_chain.hpp"

#include "common/errors.hpp"
#include "common/monitor/watchdog.hpp"
#include "readers/io/text.hpp"
#include "volume/data/texture.hpp"

#include <glcu/glcu.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <deque>
#include <string>

namespace demo::volume {
namespace {

FilterStep parse_step(std::string_view text) {
    const auto refusal = [text](const std::string& cause) {
        return BadInput{"--filter: '" + std::string{text} + "' " + cause};
    };
    const std::string unknown = "is not window[:LEVEL:WIDTH], blur[:SIGMA], median or gradient";
    const std::vector<std::string_view> parts = split(text, ":", EmptyParts::keep);
    const auto named = std::ranges::find_if(
        filter_names, [&](const auto& name) { return name.first == parts.front(); });
    if (named == filter_names.end()) throw refusal(unknown);

    std::vector<float> numbers;
    for (const std::string_view part : std::span{parts}.subspan(1)) {
        const auto [end, error] =
            std::from_chars(part.data(), part.data() + part.size(), numbers.emplace_back());
        if (error != std::errc{} || end != part.data() + part.size() ||
            !std::isfinite(numbers.back())) {
            throw refusal(unknown);
        }
    }
    FilterStep step{.kind = named->second};
    if (step.kind == FilterStep::Kind::blur && numbers.size() == 1) {
        step.sigma = numbers[0];
        if (step.sigma <= 0.0F || step.sigma > filters::max_sigma) {
            throw refusal("needs a sigma above 0 and up to " +
                          std::to_string(std::lround(filters::max_sigma)));
        }
    } else if (step.kind == FilterStep::Kind::window && numbers.size() == 2) {
        if (numbers[1] <= 0.0F) throw refusal("needs a width above 0");
        step.range = {numbers[0] - (numbers[1] / 2.0), numbers[0] + (numbers[1] / 2.0)};
    } else if (!numbers.empty()) {
        throw refusal(unknown);
    }
    return step;
}

/// The filters ping-pong between the target and a spare texture, so that the last one writes the
/// target.
template <class T>
void run_on_gpu(std::span<const filters::Filter> chain, GLuint source, GLuint target, Gpu gpu) {
    std::deque<gl::Texture> spares;
    std::vector<glcu::Texture3D<T>> written;
    written.emplace_back(target, glcu::Options{glcu::Access::write_discard, gpu.route});
    const auto add_spare = [&] {
        spares.push_back(make_volume_texture(size_of(source), format_of(T{})));
        written.emplace_back(spares.back().name(),
                             glcu::Options{glcu::Access::write_discard, gpu.route});
    };
    if (chain.size() > 1) add_spare();
    if (std::ranges::any_of(chain, filters::needs_scratch)) add_spare();

    glcu::Texture3D<const T> original{source, {.route = gpu.route}};
    glcu::ScopedMap mapped{gpu.stream, original, written};
    glcu::Surface3D<const T> from = mapped.surface(original);
    for (std::size_t left = chain.size(); const filters::Filter& filter : chain) {
        const glcu::Surface3D<T> to = mapped.surface(written[--left % 2]);
        const auto scratch =
            filters::needs_scratch(filter) ? mapped.surface(written.back()) : glcu::Surface3D<T>{};
        filters::apply<T>(gpu.stream, filter, from, to, scratch);
        from = to;
    }
    mapped.unmap();
}

template <class T>
void run_on_host(std::span<const filters::Filter> chain, GLuint source, GLuint target) {
    constexpr TexelFormat format = format_of(T{});
    const int3 size = size_of(source);
    std::vector<T> from(voxel_count(size));
    std::vector<T> to(from.size());
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    const auto slice_bytes = static_cast<GLsizei>(voxel_count({size.x, size.y, 1}) * sizeof(T));
    for (int z = 0; z < size.z; ++z) {
        glGetTextureSubImage(source, 0, 0, 0, z, size.x, size.y, 1, format.channels, format.type,
                             slice_bytes, &from[voxel_index({0, 0, z}, size)]);
    }
    for (const filters::Filter& filter : chain) {
        const Watchdog::Pause while_filtering;
        filters::apply_on_host<T>(filter, size, from, to);
        from.swap(to);
    }
    glTextureSubImage3D(target, 0, 0, 0, 0, size.x, size.y, size.z, format.channels, format.type,
                        from.data());
}

}  // namespace

std::vector<FilterStep> parse_filters(std::string_view list) {
    std::vector<FilterStep> steps;
    for (const std::string_view text : split(list, ",", EmptyParts::keep)) {
        steps.push_back(parse_step(text));
    }
    return steps;
}

void run_filters(std::span<const filters::Filter> chain, GLuint source, GLuint target,
                 std::optional<Gpu> gpu) {
    with_voxel(internal_format(source), [&]<class T>(T /*texel*/) {
        if (gpu) {
            run_on_gpu<T>(chain, source, target, *gpu);
        } else {
            run_on_host<T>(chain, source, target);
        }
    });
}

}  // namespace demo::volume
