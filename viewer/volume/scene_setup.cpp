#include "viewer/volume/scene_setup.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace glcu::viewer {
namespace {

constexpr int least_cell_side = 4;
constexpr int most_cells = 128;

/// The limits of a ray's step. Small volumes get more than one sample per voxel, and very
/// anisotropic ones get fewer along their finest axis.
constexpr float longest_stride = 2.0F / 400.0F;
constexpr float shortest_stride = 2.0F / 4096.0F;

int parts(int whole, int part) { return (whole + part - 1) / part; }

/// Returns the first position at which the opacity curve has its minimum.
float most_transparent_position(const Appearance& appearance) {
    return std::ranges::min(appearance.opacity, {}, [](glm::vec2 point) { return point.y; }).x;
}

int mode_of(const Appearance& appearance) {
    switch (appearance.view) {
        case VolumeView::maximum: return glsl::mode_maximum;
        case VolumeView::isosurface: return glsl::mode_surface;
        case VolumeView::slices: return glsl::mode_slices;
        case VolumeView::emission: break;
    }
    return appearance.lighting ? glsl::mode_lit : glsl::mode_unlit;
}

/// The plane removes the side nearest to the camera, so that the cut is always visible.
glm::vec4 clip_plane(const Appearance& appearance, const Camera& camera,
                     const glm::mat3& world_from_texture) {
    if (appearance.clip == Clip::none) return {0.0F, 0.0F, 0.0F, 1.0F};
    const glm::vec3 eye = camera.eye();
    glm::vec3 inward = -glm::normalize(eye);
    if (appearance.clip != Clip::facing) {
        const int axis =
            appearance.clip == Clip::sagittal ? 0 : (appearance.clip == Clip::axial ? 1 : 2);
        inward = glm::vec3{0.0F};
        inward[axis] = eye[axis] < 0.0F ? 1.0F : -1.0F;
    }
    const glm::vec3 normal = inward * world_from_texture;
    const float thickness = glm::dot(glm::abs(normal), glm::vec3{1.0F});
    return {normal,
            (thickness * (0.5F - appearance.clip_depth)) - glm::dot(normal, glm::vec3{0.5F})};
}

}  // namespace

CellGrid::CellGrid(int3 voxels)
    : side{std::max(least_cell_side, parts(std::max({voxels.x, voxels.y, voxels.z}), most_cells))},
      cells{parts(voxels.x, side), parts(voxels.y, side), parts(voxels.z, side)} {}

void CellGrid::describe(Scene& scene) const {
    scene.cell = static_cast<float>(side);
    scene.grid_scale = scene.size / (scene.cell * glm::vec3{cells.x, cells.y, cells.z});
}

glm::vec3 voxel_sides(int3 size, const glm::mat3& world_from_texture) {
    const glm::mat3& edges = world_from_texture;
    return glm::vec3{glm::length(edges[0]), glm::length(edges[1]), glm::length(edges[2])} /
           glm::vec3{size.x, size.y, size.z};
}

Scene make_scene(const Appearance& appearance, const Framing& framing, int3 size,
                 const glm::mat3& world_from_texture) {
    const glm::vec3 sides = voxel_sides(size, world_from_texture);
    Scene scene = frame_scene(framing, size, world_from_texture);
    scene.mode = mode_of(appearance);
    scene.clip = clip_plane(appearance, framing.camera, world_from_texture);
    scene.stride =
        std::clamp(std::min({sides.x, sides.y, sides.z}), shortest_stride, longest_stride) /
        appearance.sampling;
    scene.focus = appearance.focus;
    scene.window =
        glm::vec2{1.0F, -appearance.window.x} / (appearance.window.y - appearance.window.x);
    scene.level = appearance.view == VolumeView::emission ? most_transparent_position(appearance)
                                                          : appearance.level;
    scene.jitter = scene.backdrop = 1.0F;
    scene.cutoff = 0.01F;
    scene.run_weight = 0.025F;
    // Material casts a full shadow if it reduces light to about a third within 0.02 world units.
    scene.shadow = appearance.view == VolumeView::isosurface ? 1.0F : 0.02F / scene.stride;
    return scene;
}

}  // namespace glcu::viewer
