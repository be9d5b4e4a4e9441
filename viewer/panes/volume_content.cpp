#include "viewer/panes/content.hpp"
#include "viewer/panes/orbit.hpp"
#include "viewer/panes/words.hpp"
#include "viewer/volume/host_textures.hpp"
#include "viewer/volume/marcher.hpp"
#include "viewer/volume/scene_setup.hpp"
#include "viewer/volume/slices.hpp"

#include <algorithm>
#include <limits>

namespace glcu::viewer {
namespace {

/// The direction in world space of a side of the subject, who stands along y and faces +z.
glm::vec3 direction_of(char side) {
    const std::size_t index = std::string_view{"LSARIP"}.find(side);
    glm::vec3 direction{0.0F};
    direction[static_cast<int>(index % 3)] = index < 3 ? 1.0F : -1.0F;
    return direction;
}

/// Makes the volume's longest edge 2 long.
glm::mat3 place_volume(const Array& array, const ShowOptions& settings) {
    const glm::dvec3 edges = glm::dvec3{array.extent.x, array.extent.y, array.extent.z} *
                             glm::dvec3{settings.spacing.x, settings.spacing.y, settings.spacing.z};
    const glm::vec3 sides{2.0 * edges / std::max({edges.x, edges.y, edges.z})};
    const std::string letters = settings.orientation.empty() ? "LSA" : settings.orientation;
    // An orientation is about the caller's rows, whichever way up they were passed.
    const float flip = array.top_down && !settings.orientation.empty() ? -1.0F : 1.0F;
    return {sides.x * direction_of(letters[0]), flip * sides.y * direction_of(letters[1]),
            sides.z * direction_of(letters[2])};
}

/// The first run of places that the table makes invisible, less a margin for filtering.
Places transparent_places(const TransferTable& table) {
    const auto is_visible = [](glm::vec4 entry) { return entry.a > 0.0F; };
    const auto* const first = std::ranges::find_if_not(table, is_visible);
    const auto* const end = std::find_if(first, table.end(), is_visible);
    const auto place = [&](const glm::vec4* entry, float margin) {
        return (static_cast<float>(entry - table.begin()) + margin) / (glsl::table_size - 1);
    };
    if (first == end) return {1.0F, 0.0F};
    return {first == table.begin() ? 0.0F : place(first, 0.5F),
            std::max(place(end - 1, -0.5F), 0.0F)};
}

/// The texture cuts values off at the ends of its range, where no isosurface can then be found. So
/// if the level lies there or beyond, this returns a range that reaches a little past it.
Scale scale_for_isosurface(const Subject& subject) {
    if (subject.level >= 0.0F && subject.level <= 0.99F) return subject.palette.scale;
    const auto past_level = [&](double from) {
        constexpr double largest = std::numeric_limits<double>::max();
        return std::clamp(std::lerp(from, subject.level_as_value(), 32.0 / 31.0), -largest,
                          largest);
    };
    const auto [low, high] = subject.range;
    return Scale{subject.level < 0.0F ? ValueRange{past_level(high), high}
                                      : ValueRange{low, past_level(low)}};
}

class VolumeContent final : public Content {
public:
    explicit VolumeContent(const Subject& subject) : subject_{&subject} {}

    void reset_view() override {
        const glm::mat3 edges = place_volume(array(), subject_->settings);
        const float radius = 0.5F * glm::length(edges[0] + edges[1] + edges[2]);
        camera_ = place_camera(subject_->settings, {30.0F, 15.0F}, radius);
        slice_distance_ = place_camera(subject_->settings, {}, 1.32F).distance;
        appearance_.focus = pan_ = glm::vec3{0.0F};
    }

    void load() override {
        Processor& processor = *subject_->processor;
        const int3 extent = array().extent;
        const CellGrid grid{extent};
        if (const glm::ivec3 wanted{extent.x, extent.y, extent.z};
            !textures_ || wanted != allocated_) {
            textures_.reset();
            textures_ = processor.make_textures(extent, grid.cells);
            allocated_ = wanted;
        }
        world_from_texture_ = place_volume(array(), subject_->settings);
        choose_appearance();
        TransferTable table = make_table(appearance_, scene_for({1, 1}).stride);
        const float4 marker = to_float(non_finite_color());
        table.back() = {marker.x, marker.y, marker.z, 1.0F};
        textures_->set_table(table);
        textures_->set_voxels(voxels());

        Array cells{.extent = grid.cells};
        Array slabs{.extent = {extent.x, grid.cells.y, grid.cells.z}};
        unsigned char* from =
            distances_.reserve(processor, std::size_t{cells.pixels()} + slabs.pixels());
        unsigned char* to = from + cells.pixels();  // It holds the slabs' marks first.
        processor.run(MarkSlabs{voxels(), transparent_places(table), grid.side, slabs, to});
        slabs.data = to;
        processor.run(MarkCells{slabs, grid.side, cells, from});
        for (const int3 axis : {int3{1, 0, 0}, int3{0, 1, 0}, int3{0, 0, 1}}) {
            cells.data = from;
            processor.run(SpreadDistances{cells, axis, to});
            std::swap(from, to);
        }
        textures_->set_clearance(from);
    }

    Shading shade(Size size) override {
        size_ = size;
        appearance_.focus = slices().snapped(appearance_.focus);
        return MarchVolume{scene_for(size), textures_.get()};
    }

    void drag(const Drag& drag) override {
        const Slices planes = slices();
        if (drag.moved == glm::vec2{0.0F}) pressed_ = drag.position;
        const Slices::Plane* const plane = shows_slices() ? planes.plane_at(pressed_) : nullptr;
        if (plane == nullptr) {
            if (!shows_slices() || drag.button == Button::left) drag_camera(camera_, drag, size_);
        } else if (drag.button == Button::left) {
            appearance_.focus = planes.snapped(planes.point_at(*plane, drag.position));
        } else {
            pan_by(planes.point_at(*plane, {}) - planes.point_at(*plane, drag.moved));
        }
    }

    void scroll(glm::vec2 position, float clicks) override {
        if (!shows_slices()) {
            camera_.zoom(clicks);
            return;
        }
        const Slices before = slices();
        Camera zoomed{.distance = slice_distance_};
        zoomed.zoom(clicks);
        slice_distance_ = zoomed.distance;
        if (const Slices::Plane* const plane = before.plane_at(position)) {
            const Slices after = slices();
            pan_by(before.point_at(*plane, position) -
                   after.point_at(*after.plane_at(position), position));
        }
    }

    void step(glm::vec2 position, int count) override {
        const Slices planes = slices();
        const Slices::Plane* const plane = planes.plane_at(position);
        if (shows_slices() && plane != nullptr) appearance_.focus = planes.stepped(*plane, count);
    }

    void annotate(Overlay& overlay, Rect area) const override {
        if (shows_slices()) {
            slices().annotate(overlay, {area.x, area.y});
            return;
        }
        glm::mat3 axes = world_from_texture_;
        if (array().top_down) axes[1] = -axes[1];
        draw_axes(overlay, area, camera_, axes, 3);
    }

    std::string read(glm::vec2 position) override {
        const unsigned voxel = pick(position);
        if (voxel == no_pixel) return "";
        return describe_pixel(Kind::volume, array(), voxel) + "  =  " +
               reader_.read(*subject_->processor, array(), voxel);
    }

private:
    [[nodiscard]] const Array& array() const { return subject_->values(); }
    [[nodiscard]] PlaceVoxels voxels() const { return {array(), scale_}; }
    [[nodiscard]] bool shows_slices() const { return appearance_.view == VolumeView::slices; }
    [[nodiscard]] bool diverges() const { return appearance_.colors == ColorMap::diverging; }

    void pan_by(glm::vec3 distance) { pan_ = glm::clamp(pan_ + distance, -1.0F, 1.0F); }

    /// The volume becomes opaque near the level. With the diverging map it does so on both sides.
    void choose_appearance() {
        appearance_.view = *subject_->settings.view;
        if (appearance_.view == VolumeView::isosurface) {
            constexpr float least_half_float = 0x1p-24F;
            scale_ = scale_for_isosurface(*subject_);
            appearance_.level =
                std::max(scale_.place(subject_->level_as_value()), least_half_float);
        } else {
            // These limits only keep the numbers finite. The picture is the same beyond them.
            scale_ = subject_->palette.scale;
            appearance_.level = std::clamp(subject_->level, -100.0F, 100.0F);
        }
        appearance_.apply_preset(Preset::solid);
        appearance_.colors = appearance_.flat_colors = subject_->colors;
        if (!diverges()) return;
        const float clear = std::abs(appearance_.level - 0.5F);
        appearance_.opacity = {{0.46F - clear, 0.9F},
                               {0.5F - (0.8F * clear), 0.0F},
                               {0.5F + (0.8F * clear), 0.0F},
                               {0.54F + clear, 0.9F}};
    }

    [[nodiscard]] Scene scene_for(Size size) const {
        Camera camera = camera_;
        if (shows_slices()) {
            camera.distance = slice_distance_;
            camera.target = glm::vec3{0.0F};
        }
        Scene scene = make_scene(appearance_, {camera, size}, array().extent, world_from_texture_);
        scene.pan = pan_;
        CellGrid{array().extent}.describe(scene);
        return scene;
    }

    [[nodiscard]] Slices slices() const {
        return {scene_for(size_), !subject_->settings.orientation.empty(), array().top_down};
    }

    /// In a slice this is the voxel at `position`. In the other views it is the one along the ray
    /// that the picture shows.
    unsigned pick(glm::vec2 position) {
        const Scene scene = scene_for(size_);
        glm::vec2 offset = (position + 0.5F - scene.centre) * glm::vec2{1.0F, -1.0F};
        if (shows_slices()) {
            const Slices planes = slices();
            if (const Slices::Plane* const plane = planes.plane_at(position)) {
                const auto voxel = planes.voxel_at(planes.point_at(*plane, position));
                return voxel ? array().index_of({voxel->x, voxel->y, voxel->z}) : no_pixel;
            }
            offset = (2.0F * offset) - (glm::vec2{1.0F, -1.0F} * scene.half_size);
        }
        const HostTextures none;
        glsl::Marcher<HostTextures> marcher{scene, none};
        const auto ray = marcher.plan_sampling(marcher.cast_ray(offset, glm::vec3{0.5F}), 0.5F);
        const glm::vec3 first = ray.first * scene.size;
        const glm::vec3 stride = ray.stride * scene.size;

        const float level = appearance_.level;
        Places passed{0.0F, appearance_.is_flat() ? 1.0F : level};
        if (diverges() && appearance_.view == VolumeView::emission) {
            passed = {std::min(level, 1.0F - level), std::max(level, 1.0F - level)};
        }
        return picked_.get(*subject_->processor, [&](unsigned* result) {
            return PickVoxel{voxels(),
                             {first.x, first.y, first.z},
                             {stride.x, stride.y, stride.z},
                             ray.count,
                             passed,
                             appearance_.is_flat(),
                             result};
        });
    }

    const Subject* subject_;
    Camera camera_;
    float slice_distance_ = 4.0F;  ///< The slices have a zoom and a pan of their own.
    glm::vec3 pan_{0.0F};
    glm::vec2 pressed_{0.0F};  ///< A drag stays with the plane in which it started.
    Appearance appearance_;
    Scale scale_;  ///< Gives the voxels their places in the texture.
    glm::mat3 world_from_texture_{2.0F};
    Size size_{1, 1};
    glm::ivec3 allocated_{0};
    std::unique_ptr<MarchTextures> textures_;
    Scratch<unsigned char> distances_;
    Answer<unsigned> picked_;
    PixelReader reader_;
};

}  // namespace

std::unique_ptr<Content> make_volume_content(const Subject& subject) {
    return std::make_unique<VolumeContent>(subject);
}

}  // namespace glcu::viewer
