#include "volume/data/volume.hpp"

#include "common/cuda.hpp"
#include "common/errors.hpp"
#include "volume/data/rescaled.hpp"
#include "volume/data/texture.hpp"
#include "volume/data/writer.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace demo::volume {
namespace {

/// A window this narrow already acts as a threshold.
constexpr double least_width = 1e-7;

float least(glm::vec3 v) { return std::min({v.x, v.y, v.z}); }

/// Uploads the file's voxels unchanged, and converts them into the texture with a kernel.
template <class Texel>
gl::Texture upload(const Scan& scan, ValueRange range, std::optional<Gpu> gpu) {
    using Field = Rescaled<Texel>;
    gl::Texture texture = make_volume_texture(scan.size, format_of(Texel{}));
    Field field{scan.voxels(), range};
    if (gpu) {
        const Stream stream;
        const DeviceArray<std::byte> bytes{stream, scan.bytes};
        field.voxels.data = bytes.data();
        make_cuda_writer<Field>(texture.name(), stream.get(), gpu->route)->write(field);
        stream.synchronize();
    } else {
        make_host_writer<Field>(texture.name(), scan.size)->write(field);
    }
    return texture;
}

}  // namespace

GLenum format_for(VoxelType type) {
    if (type == VoxelType::uint8 || type == VoxelType::int8) return GL_R8;
    return type == VoxelType::uint16 || type == VoxelType::int16 ? GL_R16 : GL_R32F;
}

ValueRange texture_range(const Scan& scan) {
    const double low = scan.statistics.min;
    const double high = scan.statistics.max;
    if (low == high) return {low - std::max(std::abs(low), 1.0), high};
    const GLenum format = format_for(scan.type);
    if (format == GL_R32F) {
        const std::optional<Contrast> contrast = choose_contrast(scan.voxels());
        return contrast ? contrast->range : ValueRange{low, high};
    }
    // Map each step of the file's values to a whole number of texel steps, as large as possible.
    const double texel_steps = format == GL_R8 ? 255.0 : 65535.0;
    const double file_step = std::abs(scan.slope);
    const double factor = std::floor(texel_steps / std::round((high - low) / file_step));
    return {low, low + (file_step * texel_steps / std::max(factor, 1.0))};
}

Volume::Volume(const Scan& scan, std::optional<Gpu> gpu)
    : gpu_{gpu},
      size_{scan.size},
      world_from_texture_{world_from_texture(scan)},
      original_values_{.units = texture_range(scan)},
      original_{with_voxel(format_for(scan.type),
                           [&]<class T>(T /*texel*/) {
                               return upload<T>(scan, original_values_.units.value_or(ValueRange{}),
                                                gpu);
                           })},
      empty_space_{scan.size} {
    glTextureStorage2D(table_.name(), 1, GL_RGBA16F, glsl::table_size, 1);
    filter({});
    original_values_.extremes = sample_.extremes;
    original_values_.window = suggest_appearance().window;
}

/// Converts a step to a filter's settings. `values` describes the step's input, and is updated to
/// describe its output.
filters::Filter Volume::resolve(const FilterStep& step, Values& values) const {
    glm::vec3 sides = glcu::viewer::voxel_sides(size_, world_from_texture_);
    sides /= least(sides);
    if (step.kind == FilterStep::Kind::median) return filters::Median{};
    if (step.kind == FilterStep::Kind::blur) {
        return filters::Blur{{step.sigma / sides.x, step.sigma / sides.y, step.sigma / sides.z}};
    }
    glm::dvec2 window = values.window;
    if (step.range) {
        const auto [low, high] = values.units.value_or(ValueRange{});
        window = (glm::dvec2{step.range->low, step.range->high} - low) / (high - low);
        if (window.y < values.extremes.low || window.x > values.extremes.high) {
            std::ostringstream message;
            message << "--filter: the window from " << step.range->low << " to " << step.range->high
                    << " holds none of the volume's values, from "
                    << std::lerp(low, high, values.extremes.low) << " to "
                    << std::lerp(low, high, values.extremes.high);
            throw BadInput{message.str()};
        }
    }
    const auto level = static_cast<float>((window.x + window.y) / 2.0);
    const auto width = static_cast<float>(std::max(std::abs(window.y - window.x), least_width));
    values = {};
    if (step.kind == FilterStep::Kind::window) return filters::WindowLevel{level, width};
    // With central differences, an edge that spans the whole window has a slope of half the width.
    return filters::Gradient{{sides.x, sides.y, sides.z}, 2.0F / width};
}

void Volume::filter(std::span<const FilterStep> steps) {
    Values values = original_values_;
    if (!steps.empty()) {
        std::vector<filters::Filter> chain;
        for (const FilterStep& step : steps) chain.push_back(resolve(step, values));
        if (!filtered_) {
            filtered_ = with_voxel(internal_format(original_.name()), [this](auto texel) {
                return make_volume_texture(size_, format_of(texel));
            });
        }
        run_filters(chain, original_.name(), filtered_->name(), gpu_);
    }
    units_ = values.units;
    prepared_.reset();
    is_filtered_ = !steps.empty();
    holds_edges_ = std::ranges::count(steps, FilterStep::Kind::gradient, &FilterStep::kind) > 0;
    sample_ = sample_voxels(textures().volume, empty_space_.measure(textures().volume));
}

Appearance Volume::suggest_appearance() const {
    Appearance appearance = choose_appearance(sample_, units_);
    // With an opaque preset, the outermost edge would hide all the others.
    if (holds_edges_) appearance.apply_preset(Preset::glass);
    if (std::min({size_.x, size_.y, size_.z}) == 1) appearance.view = View::slices;
    return appearance;
}

float Volume::radius(const Appearance& appearance) const {
    // Find the range of background values. The diverging preset has a threshold on both sides of
    // it.
    const float least = appearance.preset == Preset::diverging ? 1.0F - appearance.level : -1e6F;
    const auto [low, high] =
        std::minmax({std::lerp(appearance.window.x, appearance.window.y, least),
                     std::lerp(appearance.window.x, appearance.window.y, appearance.level)});
    return empty_space_.reach({low, high}, world_from_texture_);
}

VolumeTextures Volume::textures() const {
    return {(is_filtered_ ? *filtered_ : original_).name(), table_.name(),
            empty_space_.clearance()};
}

void Volume::set_table(const TransferTable& table, glm::vec2 window) {
    glTextureSubImage2D(table_.name(), 0, 0, 0, glsl::table_size, 1, GL_RGBA, GL_FLOAT,
                        table.data());
    empty_space_.classify(table_.name(), window);
    prepared_.reset();
}

Scene Volume::prepare(const Appearance& appearance, const Framing& framing) {
    Scene scene = glcu::viewer::make_scene(appearance, framing, size_, world_from_texture_);
    if (appearance.skipping) empty_space_.describe(scene);
    if (prepared_ != appearance) set_table(make_table(appearance, scene.stride), scene.window);
    prepared_ = appearance;
    return scene;
}

}  // namespace demo::volume
