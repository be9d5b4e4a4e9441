#pragma once

#include "readers/scan.hpp"
#include "volume/data/empty_space.hpp"
#include "volume/data/filter_chain.hpp"
#include "volume/data/voxel_sample.hpp"
#include "volume/render/framing.hpp"
#include "volume/render/renderer.hpp"

#include <optional>
#include <span>

namespace demo::volume {

/// The texture format that holds every value of a type: GL_R8, GL_R16 or GL_R32F.
GLenum format_for(VoxelType type);

/// The values that become 0 and 1. Those of 8- and 16-bit files land exactly on texel values.
ValueRange texture_range(const Scan& scan);

/// A scan on the GPU, with all that rays need to cross it.
class Volume {
public:
    /// Throws `BadInput` if the GPU cannot hold it.
    Volume(const Scan& scan, std::optional<Gpu> gpu);

    /// Shows the original voxels through these filters. `sources` may name other textures after it.
    /// Throws `BadInput`, and stays as it was, if a window is empty or the GPU has no room.
    void filter(std::span<const FilterStep> steps);

    /// A look that suits the voxels as they now are.
    [[nodiscard]] Appearance suggest_appearance() const;

    /// Brings the textures up to date with `look`, and describes a frame.
    Scene prepare(const Appearance& appearance, const Framing& framing);

    /// Replaces the transfer function. `window` is that of the `Scene`.
    void set_table(const TransferTable& table, glm::vec2 window);

    /// Of the sphere about the world's origin that holds the subject, or 0 if there is none.
    [[nodiscard]] float radius(const Appearance& appearance) const;

    [[nodiscard]] VolumeTextures textures() const;
    [[nodiscard]] const VoxelSample& sample() const { return sample_; }

    /// The values at 0 and 1: the file's, unless a filter has changed their meaning.
    [[nodiscard]] ValueRange units() const { return units_.value_or(ValueRange{}); }

private:
    /// What a filter needs to know about the voxels that it is given.
    struct Values {
        std::optional<ValueRange> units;  ///< The file's values at 0 and 1, while they are those.
        ValueRange extremes;
        glm::vec2 window{0.0F, 1.0F};  ///< Spans the values of interest.
    };

    [[nodiscard]] float stride(const Appearance& appearance) const;
    [[nodiscard]] glm::vec3 voxel_sides() const;
    [[nodiscard]] glm::vec4 clip_plane(const Appearance& appearance, const Camera& camera) const;
    filters::Filter resolve(const FilterStep& step, Values& values) const;

    std::optional<Gpu> gpu_;
    int3 size_;
    glm::mat3 world_from_texture_;
    Values original_values_;
    std::optional<ValueRange> units_;
    gl::Texture original_;
    std::optional<gl::Texture> filtered_;
    bool is_filtered_ = false;
    bool holds_edges_ = false;
    gl::Texture table_ = gl::make_texture(GL_TEXTURE_2D);
    EmptySpace empty_space_;
    VoxelSample sample_;
    std::optional<Appearance> prepared_;
};

}  // namespace demo::volume
