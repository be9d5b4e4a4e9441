#include "viewer/volume/slices.hpp"

#include <glcu/detail/base/text.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>

namespace glcu::viewer {
namespace {

int largest_axis(glm::vec3 v) {
    const glm::vec3 size = glm::abs(v);
    if (size.x >= size.y && size.x >= size.z) return 0;
    return size.y >= size.z ? 1 : 2;
}

Slices::Plane make_plane(glm::vec2 centre, glm::vec2 half_size, float pixel_side, bool side,
                         bool top) {
    const glm::ivec2 first{centre - half_size};
    const glm::ivec2 size = glm::ivec2{centre + half_size} - first;
    const glm::vec3 right = side ? glm::vec3{0, 0, -1} : glm::vec3{1, 0, 0};
    const glm::vec3 up = top ? glm::vec3{0, 0, 1} : glm::vec3{0, 1, 0};
    return {{first.x, first.y, size.x, size.y}, centre, pixel_side, right, up,
            glm::abs(glm::cross(right, up))};
}

}  // namespace

Slices::Slices(const Scene& scene, bool anatomical, bool top_down)
    : scene_{scene}, anatomical_{anatomical}, top_down_{top_down} {
    const float distance = glm::length(glm::vec3{scene.world_from_view[3]});
    const float pixel_side = 2.0F * scene.pixel_angle * (distance - 0.1F) * 0.92F;
    const glm::vec3 thin{glm::lessThan(scene.size, glm::vec3{2.0F})};
    if (glm::dot(thin, thin) == 1.0F) {
        const glm::vec3 normal =
            glm::abs(glm::normalize(thin * glm::mat3{scene.texture_from_world}));
        planes_ = {make_plane(scene.centre, scene.half_size, 0.55F * pixel_side, normal.x > 0.75F,
                              normal.y > 0.75F)};
        return;
    }
    const glm::vec2 quarter = 0.5F * scene.half_size;
    for (const glm::vec2 place : {glm::vec2{-1, -1}, {1, -1}, {-1, 1}}) {
        planes_.push_back(make_plane(scene.centre + (place * quarter), quarter, pixel_side,
                                     place.x > 0.0F, place.y > 0.0F));
    }
}

const Slices::Plane* Slices::plane_at(glm::vec2 position) const {
    const auto found = std::ranges::find_if(
        planes_, [position](const Plane& plane) { return plane.area.contains(position); });
    return found == planes_.end() ? nullptr : &*found;
}

glm::vec3 Slices::point_at(const Plane& plane, glm::vec2 position) const {
    const glm::vec2 offset = plane.pixel_side * (position + 0.5F - plane.centre);
    return (offset.x * plane.right) - (offset.y * plane.up) +
           glm::mix(scene_.pan, scene_.focus, plane.normal);
}

glm::vec3 Slices::in_voxels(glm::vec3 point) const {
    return ((glm::mat3{scene_.texture_from_world} * point) + 0.5F) * scene_.size;
}

glm::vec3 Slices::middle_of(glm::vec3 voxel) const {
    const glm::vec3 inside = glm::clamp(glm::floor(voxel), glm::vec3{0.0F}, scene_.size - 1.0F);
    return glm::inverse(glm::mat3{scene_.texture_from_world}) *
           (((inside + 0.5F) / scene_.size) - 0.5F);
}

std::optional<glm::ivec3> Slices::voxel_at(glm::vec3 point) const {
    const glm::vec3 voxel = glm::floor(in_voxels(point));
    if (voxel != glm::clamp(voxel, glm::vec3{0.0F}, scene_.size - 1.0F)) return std::nullopt;
    return glm::ivec3{voxel};
}

glm::vec3 Slices::snapped(glm::vec3 point) const { return middle_of(in_voxels(point)); }

int Slices::axis_along(glm::vec3 direction) const {
    const glm::mat3 normals = glm::transpose(glm::mat3{scene_.texture_from_world});
    return largest_axis({glm::dot(glm::normalize(normals[0]), direction),
                         glm::dot(glm::normalize(normals[1]), direction),
                         glm::dot(glm::normalize(normals[2]), direction)});
}

glm::vec3 Slices::stepped(const Plane& plane, int slices) const {
    glm::vec3 voxel = in_voxels(scene_.focus);
    const int axis = axis_along(plane.normal);
    voxel[axis] += static_cast<float>(axis == 1 && top_down_ ? -slices : slices);
    return middle_of(voxel);
}

std::string Slices::side_towards(glm::vec3 direction) const {
    if (anatomical_) {
        const int axis = largest_axis(direction);
        return {(direction[axis] > 0.0F ? "LSA" : "RIP")[axis]};
    }
    const int axis = axis_along(direction);
    const bool rises = (glm::mat3{scene_.texture_from_world} * direction)[axis] > 0.0F;
    return {rises != (axis == 1 && top_down_) ? '+' : '-', "xyz"[axis]};
}

std::string Slices::title_of(const Plane& plane) const {
    constexpr std::array names{"sagittal ", "axial ", "coronal "};
    const int axis = axis_along(plane.normal);
    const auto last = static_cast<int>(scene_.size[axis]) - 1;
    const int number = std::clamp(static_cast<int>(in_voxels(scene_.focus)[axis]), 0, last);
    const char* name = names.at(static_cast<std::size_t>(largest_axis(plane.normal)));
    return detail::Text{anatomical_ ? name : "", std::string{"xyz"[axis]}, " = ",
                        axis == 1 && top_down_ ? last - number : number}
        .str();
}

std::vector<Slices::Label> Slices::labels() const {
    constexpr int inset = 6;
    constexpr int height = Overlay::line_height;
    std::vector<Label> all;
    for (const Plane& plane : planes_) {
        const Rect area = plane.area;
        const std::string title = title_of(plane);
        // In a small picture, the labels would hide the slice.
        if (area.width < Overlay::width_of(title) + (2 * inset) || area.height < 5 * height)
            continue;
        all.push_back({{area.x + inset, area.y + 2}, title});
        const int width = Overlay::width_of(side_towards(plane.up));
        const glm::ivec2 middle = glm::ivec2{plane.centre} - glm::ivec2{width / 2, height / 2};
        const bool title_in_way = area.x + (3 * inset) + Overlay::width_of(title) > middle.x;
        all.push_back({{area.x + inset, middle.y}, side_towards(-plane.right)});
        all.push_back({{area.right() - inset - width, middle.y}, side_towards(plane.right)});
        all.push_back(
            {{middle.x, area.y + 2 + (title_in_way ? height : 0)}, side_towards(plane.up)});
        all.push_back({{middle.x, area.bottom() - height - 2}, side_towards(-plane.up)});
    }
    return all;
}

void Slices::annotate(Overlay& overlay, glm::ivec2 origin) const {
    if (planes_.size() > 1) {
        const Rect first = planes_.front().area;
        const glm::ivec2 corner = origin + glm::ivec2{first.x, first.y};
        const glm::ivec2 whole{2.0F * scene_.half_size};
        overlay.fill({corner.x + first.width, corner.y, 1, whole.y}, theme::panel);
        overlay.fill({corner.x, corner.y + first.height, whole.x, 1}, theme::panel);
    }
    for (const auto& [corner, text] : labels()) {
        overlay.caption(origin.x + corner.x, origin.y + corner.y, text, theme::label);
    }
}

}  // namespace glcu::viewer
