#include "viewer/panes/legend.hpp"

#include "viewer/panes/words.hpp"

#include <algorithm>
#include <numeric>

namespace glcu::viewer {

Legend::Legend(Rect area)
    : area_{area},
      histogram_{area.x + 8, area.y + 5, std::max(area.width - 16, 1), 26},
      bar_{histogram_.x, histogram_.bottom() + 1, histogram_.width, 9} {}

bool Legend::is_on_histogram(glm::vec2 position) const {
    return contains(position) && position.y < static_cast<float>(bar_.y);
}

double Legend::place_at(glm::vec2 position) const {
    return (static_cast<double>(position.x) - bar_.x) / bar_.width;
}

int Legend::x_of(double place) const {
    return bar_.x + static_cast<int>(std::lround(place * bar_.width));
}

bool Legend::shows_level(const Subject& subject) {
    return subject.header.kind == Kind::volume && (subject.settings.view == VolumeView::emission ||
                                                   subject.settings.view == VolumeView::isosurface);
}

/// The heights are logarithmic, so that a few outliers show beside the background's bar.
void Legend::draw_histogram(Overlay& overlay, const Histogram& histogram) const {
    std::size_t merged = 1;
    while (merged < histogram.size() &&
           static_cast<std::size_t>(bar_.width) * merged < 4 * histogram.size()) {
        merged *= 2;
    }
    std::vector<double> heights;
    for (const unsigned* bin = histogram.data(); bin != histogram.end(); bin += merged) {
        heights.push_back(std::log1p(std::accumulate(bin, bin + merged, 0.0)));
    }
    const double tallest = std::max(std::ranges::max(heights), 1.0);
    const auto count = static_cast<double>(heights.size());
    double bar = 0.0;
    for (const double each : heights) {
        const auto pixels = static_cast<int>(std::ceil(histogram_.height * each / tallest));
        const int left = x_of(bar++ / count);
        overlay.fill({left, histogram_.bottom() - pixels, x_of(bar / count) - left - 1, pixels},
                     theme::bars);
    }
}

void Legend::draw_bar(Overlay& overlay, const Subject& subject) const {
    const TransferTable& colors =
        colors_of(subject.values().channels == 1 ? subject.colors : ColorMap::grey);
    double entry = 0.0;
    for (const glm::vec4 color : colors) {
        const int left = x_of(entry++ / glsl::table_size);
        overlay.fill({left, bar_.y, x_of(entry / glsl::table_size) - left, bar_.height},
                     to_unorm8(float4{color.r, color.g, color.b, 1.0F}));
    }
}

/// Labels the two ends, and round values between them where there is room.
void Legend::draw_values(Overlay& overlay, ValueRange range) const {
    constexpr int gap = 16;
    const int y = bar_.bottom() + 2;
    const std::string last = axis_text(range.high, range);
    int free_from =
        overlay.text(bar_.x, y, axis_text(range.low, range), theme::text, bar_.width / 2);
    const int free_to = std::max(bar_.right() - Overlay::width_of(last), free_from + 8);
    overlay.text(free_to, y, last, theme::text, bar_.right() - free_to);

    const double rough = std::abs(range.high - range.low) * 110.0 / bar_.width;
    if (!std::isnormal(rough) || rough < 1e-13 * std::abs(range.low)) return;
    const double decade = std::pow(10.0, std::floor(std::log10(rough)));
    const double factor = rough > 5.0 * decade ? 10.0 : (rough > 2.0 * decade ? 5.0 : 2.0);
    const double step = std::copysign(factor * decade, range.high - range.low);
    const Scale scale{range};
    for (auto tick = std::llround(std::ceil(range.low / step));; ++tick) {
        const double value = (static_cast<double>(tick) * step) + 0.0;  // Adding 0 turns -0 into 0.
        if (!(scale.place(value) < 1.0F)) return;
        const std::string text = axis_text(value, range);
        const int x = x_of(scale.place(value));
        const int left = x - (Overlay::width_of(text) / 2);
        if (left < free_from + gap || left + Overlay::width_of(text) > free_to - gap) continue;
        overlay.fill({x, bar_.bottom(), 1, 3}, theme::dim_text);
        free_from = overlay.text(left, y, text, theme::dim_text);
    }
}

void Legend::draw(Overlay& overlay, const Subject& subject) const {
    if (area_.height == 0) return;
    draw_histogram(overlay, subject.histogram);
    draw_bar(overlay, subject);
    draw_values(overlay, subject.range);
    if (!shows_level(subject)) return;
    const double level = saturated(subject.level);
    const std::string text = "level " + axis_text(subject.level_as_value(), subject.range);
    const int x = x_of(level);
    const int left = level < 0.5 ? x + 8 : x - 8 - Overlay::width_of(text);
    overlay.fill({x - 1, histogram_.y, 2, bar_.bottom() - histogram_.y}, theme::accent);
    if (left > bar_.x && left + Overlay::width_of(text) < bar_.right()) {
        overlay.caption(left, histogram_.y - 3, text, theme::accent);
    }
}

}  // namespace glcu::viewer
