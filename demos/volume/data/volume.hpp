#pragma once

#include "readers/scan.hpp"
#include "volume/data/empty_space.hpp"
#include "volume/data/filter_chain.hpp"
#include "volume/data/voxel_sample.hpp"
#include "volume/render/ray_marcher.hpp"
#include "volume/render/renderer.hpp"

#include <optional>
#include <span>

namespace demo::volume {

/// Returns the texture format for a voxel type: GL_R8, GL_R16 or GL_R32F.
GLenum format_for(VoxelType type);

/// Returns the file's values that map to 0 and 1 in the texture. Every value of an 8- or 16-bit
/// file maps exactly to a texel value.
ValueRange texture_range(const Scan& scan);

/// A scan on the GPU, with the transfer function and the skipping grid that rays need.
class Volume {
public:
    /// Throws `BadInput` if the GPU cannot hold it.
    Volume(const Scan& scan, std::optional<Gpu> gpu);

    /// Applies these filters to the original voxels. Afterwards `textures` may return different
    /// names. Throws `BadInput` and changes nothing if a window is empty or the GPU is out of
    /// memory.
    void filter(std::span<const FilterStep> steps);

    /// Chooses an appearance for the current, possibly filtered, voxels.
    [[nodiscard]] Appearance suggest_appearance() const;

    /// Updates the textures for `appearance`, and returns the parameters of a frame.
    Scene prepare(const Appearance& appearance, const Framing& framing);

    /// Whether the textures are as the last call of `prepare` left them for `appearance`.
    [[nodiscard]] bool is_prepared(const Appearance& appearance) const {
        return prepared_ == appearance;
    }

    /// Replaces the transfer function. `window` is a scale and an offset, like `Scene::window`.
    void set_table(const TransferTable& table, glm::vec2 window);

    /// Returns the radius of the foreground's bounding sphere about the world's origin, or 0 if
    /// there is no foreground.
    [[nodiscard]] float radius(const Appearance& appearance) const;

    [[nodiscard]] VolumeTextures textures() const;
    [[nodiscard]] const VoxelSample& sample() const { return sample_; }

    /// The values that the texture's 0 and 1 stand for. They are in the file's units, unless a
    /// filter has rescaled them.
    [[nodiscard]] ValueRange units() const { return units_.value_or(ValueRange{}); }

private:
    /// What a filter needs to know about its input.
    struct Values {
        /// The file's values at 0 and 1. Unset once a filter has rescaled them.
        std::optional<ValueRange> units;
        ValueRange extremes;
        glm::vec2 window{0.0F, 1.0F};  ///< Spans the values of interest.
    };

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
