#include "viewer/panes/content.hpp"
#include "viewer/panes/words.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace glcu::viewer {
namespace {

/// The side of one of the pane's pixels when the whole grid fits.
double fitting_step(const ImageGrid& grid, Size size) {
    return std::max(grid.width() / size.width, grid.height() / size.height);
}

/// Chooses the number of columns with which the images are largest.
ImageGrid arrange(int3 extent, Size size) {
    const int gap = extent.z == 1 ? 0 : std::max(std::min(extent.x, extent.y) / 24, 1);
    const double ideal = std::sqrt(static_cast<double>(extent.z) * (extent.y + gap) * size.width /
                                   (static_cast<double>(extent.x + gap) * size.height));
    const auto with_columns = [&](double wanted) {
        const auto most = static_cast<int>(std::clamp<double>(wanted, 1.0, extent.z));
        const int rows = ((extent.z - 1) / most) + 1;
        return ImageGrid{extent, ((extent.z - 1) / rows) + 1, rows, gap};
    };
    const double rows = std::max(std::floor(extent.z / ideal), 1.0);
    return std::min(
        {with_columns(ideal), with_columns(ideal + 1.0), with_columns(std::ceil(extent.z / rows))},
        [size](const ImageGrid& a, const ImageGrid& b) {
            return fitting_step(a, size) < fitting_step(b, size);
        });
}

class ImageContent final : public Content {
public:
    explicit ImageContent(const Subject& subject) : subject_{&subject} {}

    void reset_view() override {
        zoom_ = subject_->settings.zoom.value_or(1.0F);
        centre_ = {0.5, 0.5};
    }

    void load() override {}

    Shading shade(Size size) override {
        size_ = size;
        grid_ = arrange(subject_->values().extent, size);
        set_zoom(zoom_);
        const glm::dvec2 corner = in_grid({0.0, size.height});
        return ShadeImage{
            subject_->values(), subject_->palette, grid_, {corner.x, corner.y}, pixel_step()};
    }

    void drag(const Drag& drag) override {
        move_by(pixel_step() * glm::dvec2{-drag.moved.x, drag.moved.y});
    }

    void scroll(glm::vec2 position, float clicks) override {
        const glm::dvec2 anchor = in_grid(position + 0.5F);
        set_zoom(zoom_ * std::pow(1.25, clicks));
        move_by(anchor - in_grid(position + 0.5F));
    }

    /// Numbers the images of a batch.
    void annotate(Overlay& overlay, Rect area) const override {
        const glm::dvec2 cell =
            glm::dvec2{grid_.extent.x + grid_.gap, grid_.extent.y + grid_.gap} / pixel_step();
        if (grid_.extent.z == 1 || std::min(cell.x, cell.y) < 64.0) return;
        const glm::dvec2 origin =
            glm::dvec2{-in_grid({}).x, in_grid({}).y - grid_.height()} / pixel_step();
        const glm::ivec2 limit{grid_.columns, grid_.rows};
        const glm::ivec2 first{glm::max(glm::ceil((-1.0 - origin) / cell), 0.0)};
        const glm::ivec2 end = glm::min(
            glm::ivec2{glm::ceil((glm::dvec2{area.width - 56, area.height - 24} - origin) / cell)},
            limit);
        for (int row = first.y; row < end.y; ++row) {
            for (int column = first.x; column < end.x; ++column) {
                const int image = (row * grid_.columns) + column;
                const glm::ivec2 at{glm::round(origin + (cell * glm::dvec2{column, row}))};
                if (image >= grid_.extent.z) return;
                overlay.caption(area.x + at.x + 3, area.y + at.y,
                                exact_text(image, ElementType::int32), theme::label);
            }
        }
    }

    std::string read(glm::vec2 position) override {
        const glm::dvec2 place = in_grid(position + 0.5F);
        int3 at{};
        if (place.x < 0.0 || place.y < 0.0 || place.x >= grid_.width() ||
            place.y >= grid_.height() ||
            !grid_.find(static_cast<unsigned>(place.x), static_cast<unsigned>(place.y), at)) {
            return "";
        }
        const Array& array = subject_->values();
        return describe_pixel(Kind::image, array, array.index_of(at)) + "  =  " +
               reader_.read(*subject_->processor, array, array.index_of(at));
    }

private:
    [[nodiscard]] double pixel_step() const { return fitting_step(grid_, size_) / zoom_; }
    [[nodiscard]] glm::dvec2 grid_size() const { return {grid_.width(), grid_.height()}; }

    [[nodiscard]] glm::dvec2 in_grid(glm::dvec2 position) const {
        const glm::dvec2 offset = position - (0.5 * glm::dvec2{size_.width, size_.height});
        return (centre_ * grid_size()) + (pixel_step() * glm::dvec2{offset.x, -offset.y});
    }

    void move_by(glm::dvec2 pixels) {
        centre_ = glm::clamp(centre_ + (pixels / grid_size()), 0.0, 1.0);
    }

    void set_zoom(double zoom) {
        constexpr double largest_pixel = 200.0;
        zoom_ = std::clamp(zoom, 0.1, std::max(largest_pixel * fitting_step(grid_, size_), 1.0));
    }

    const Subject* subject_;
    double zoom_ = 1.0;
    glm::dvec2 centre_{0.5};  ///< What the middle of the pane shows, as a fraction of the grid.
    Size size_{1, 1};
    ImageGrid grid_{{1, 1, 1}};
    PixelReader reader_;
};

}  // namespace

std::unique_ptr<Content> make_image_content(const Subject& subject) {
    return std::make_unique<ImageContent>(subject);
}

}  // namespace glcu::viewer
