#pragma once

#include "viewer/base/size.hpp"

#include <glm/vec2.hpp>

#include <vector_types.h>

#include <span>
#include <string_view>
#include <vector>

namespace glcu::viewer {

/// A rectangle in pixels from the top left corner.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] int right() const { return x + width; }
    [[nodiscard]] int bottom() const { return y + height; }
    [[nodiscard]] Size size() const { return {width, height}; }
    [[nodiscard]] glm::vec2 corner() const { return {x, y}; }

    [[nodiscard]] bool contains(glm::vec2 point) const {
        const glm::vec2 inner = point - corner();
        return inner.x >= 0.0F && inner.y >= 0.0F && inner.x < static_cast<float>(width) &&
               inner.y < static_cast<float>(height);
    }
};

namespace theme {
inline constexpr uchar4 panel{13, 15, 20, 255};
inline constexpr uchar4 plate{13, 15, 20, 215};  ///< Behind text that lies on a picture.
inline constexpr uchar4 text{226, 230, 238, 255};
inline constexpr uchar4 dim_text{140, 150, 168, 255};
inline constexpr uchar4 accent{255, 190, 90, 255};
inline constexpr uchar4 label{110, 205, 255, 255};
inline constexpr uchar4 bars{78, 98, 134, 255};
inline constexpr uchar4 button{36, 42, 56, 255};
inline constexpr uchar4 lit_button{56, 92, 148, 255};
}  // namespace theme

/// A list of pictures, rectangles, lines and text for a `Painter` to draw in order.
class Overlay {
public:
    static constexpr int line_height = 18;

    struct Vertex {
        glm::vec2 position;
        glm::vec2 at;  ///< The texture coordinate.
        uchar4 color;
    };

    struct Batch {
        unsigned texture;  ///< 0 stands for the font.
        int count;
    };

    [[nodiscard]] static int width_of(std::string_view text);

    /// Row 0 of the texture is its bottom row.
    void picture(Rect rect, unsigned texture);
    void fill(Rect rect, uchar4 color);
    void line(glm::vec2 from, glm::vec2 to, uchar4 color);

    /// Writes one line with its top left corner at (x, y), and returns where it ends. Text that is
    /// wider than `room` is shortened, and characters outside ASCII become question marks.
    int text(int x, int y, std::string_view words, uchar4 color, int room = 1 << 20);

    /// The same, on a dark plate.
    void caption(int x, int y, std::string_view words, uchar4 color, int room = 1 << 20);

    [[nodiscard]] std::span<const Vertex> vertices() const { return vertices_; }
    [[nodiscard]] std::span<const Batch> batches() const { return batches_; }

private:
    /// Adds the parallelogram that `across` and `down` span, with texture coordinates from `first`
    /// to `last`.
    void quad(unsigned texture, glm::vec2 corner, glm::vec2 across, glm::vec2 down, glm::vec2 first,
              glm::vec2 last, uchar4 color);

    std::vector<Vertex> vertices_;
    std::vector<Batch> batches_;
};

}  // namespace glcu::viewer
