#include "viewer/panes/content.hpp"
#include "viewer/panes/orbit.hpp"
#include "viewer/panes/words.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>

namespace glcu::viewer {
namespace {

class PointsContent final : public Content {
public:
    explicit PointsContent(const Subject& subject) : subject_{&subject} {}

    void reset_view() override {
        half_side_ = 0.0;
        fit_bounds();
        const bool flat = positions().channels == 2;
        camera_ = place_camera(subject_->settings, flat ? glm::vec2{} : glm::vec2{30.0F, 20.0F},
                               flat ? 1.12F : radius_);
    }

    void load() override {
        fit_bounds();
        const auto scale = [this](int axis) {
            constexpr double largest = std::numeric_limits<double>::max();
            return Scale{{std::max(centre_[axis] - half_side_, -largest),
                          std::min(centre_[axis] + half_side_, largest)}};
        };
        Processor& processor = *subject_->processor;
        const std::size_t count = positions().pixels();
        processor.run(PreparePoints{positions(), subject_->header.arrays[1], scale(0), scale(1),
                                    scale(2), subject_->palette, placed_.reserve(processor, count),
                                    colors_.reserve(processor, count)});
    }

    Shading shade(Size size) override {
        size_ = size;
        Processor& processor = *subject_->processor;
        const SplatView view = make_splat_view(camera_, size, point_radius());
        keys_.reserve(processor,
                      static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height));
        processor.splat(view, {placed_.data(), positions().pixels()}, keys_.data());
        return ShadePoints{{view, keys_.data(), placed_.data(), colors_.data()}};
    }

    void drag(const Drag& drag) override {
        const bool flat = positions().channels == 2;
        drag_camera(camera_, {flat ? Button::other : drag.button, drag.position, drag.moved},
                    size_);
    }

    void scroll(glm::vec2 /*position*/, float clicks) override { camera_.zoom(clicks); }

    void annotate(Overlay& overlay, Rect area) const override {
        draw_axes(overlay, area, camera_, glm::mat3{1.0F}, positions().channels);
    }

    std::string read(glm::vec2 position) override {
        Processor& processor = *subject_->processor;
        const glm::ivec2 pixel{position};
        const unsigned point = picked_.get(processor, [&](unsigned* result) {
            return PickPoint{keys_.data(),
                             {size_.width, size_.height},
                             {pixel.x, size_.height - 1 - pixel.y},
                             result};
        });
        if (point == no_pixel) return "";
        std::string text = describe_pixel(Kind::points, positions(), point) + " at " +
                           reader_.read(processor, positions(), point);
        if (subject_->has_legend()) {
            text += "  =  " + reader_.read(processor, subject_->values(), point);
        }
        return text;
    }

private:
    [[nodiscard]] const Array& positions() const { return subject_->header.arrays[0]; }

    /// By default, points that filled the box evenly would cover a part of the picture.
    [[nodiscard]] float point_radius() const {
        if (subject_->settings.point_size) return *subject_->settings.point_size;
        const auto count = static_cast<float>(std::max(positions().pixels(), 1U));
        return std::clamp((positions().channels == 2 ? 0.5F : 1.5F) / std::sqrt(count), 0.001F,
                          0.025F);
    }

    /// A cube that followed moving points exactly would shake the picture. So it changes only when
    /// they leave it or shrink to half of it, and then gets a margin.
    void fit_bounds() {
        if (positions().pixels() == 0) return;
        glm::dvec3 middle{0.0};
        glm::dvec3 half{0.0};
        for (int axis = 0; axis < positions().channels; ++axis) {
            const auto [low, high] = subject_->extremes[0].range(axis, 1);
            middle[axis] = (0.5 * low) + (0.5 * high);
            half[axis] = (0.5 * high) - (0.5 * low);
        }
        const auto largest = [](glm::dvec3 v) { return std::max({v.x, v.y, v.z}); };
        double needed = std::max(largest(half), 1e-14 * largest(glm::abs(middle)));
        if (largest(half) == 0.0) needed = std::max(needed, 1.0);
        if (largest(glm::abs(middle - centre_) + half) <= half_side_ && needed > 0.5 * half_side_) {
            return;
        }
        centre_ = middle;
        half_side_ = half_side_ == 0.0 || needed > 1e300 ? needed : 1.15 * needed;
        radius_ = std::max(static_cast<float>(glm::length(half / half_side_)), 1.1F);
    }

    const Subject* subject_;
    Camera camera_;
    glm::dvec3 centre_{0.0};  ///< The cube of the caller's space that is shown as -1 to 1.
    double half_side_ = 0.0;
    float radius_ = 1.5F;
    Size size_{1, 1};
    Scratch<float4> placed_;
    Scratch<uchar4> colors_;
    Scratch<SplatKey> keys_;
    Answer<unsigned> picked_;
    PixelReader reader_;
};

}  // namespace

std::unique_ptr<Content> make_points_content(const Subject& subject) {
    return std::make_unique<PointsContent>(subject);
}

}  // namespace glcu::viewer
