#include "viewer/panes/pane.hpp"

#include "viewer/panes/ranges.hpp"
#include "viewer/panes/words.hpp"

#include <glcu/detail/base/text.hpp>

#include <algorithm>
#include <tuple>

namespace glcu::viewer {
namespace {

constexpr int text_inset = 8;

/// Smaller panes leave out their legend.
constexpr Size least_with_legend{120, 170};

std::unique_ptr<Content> make_content(const Subject& subject) {
    if (subject.header.kind == Kind::image) return make_image_content(subject);
    return subject.header.kind == Kind::volume ? make_volume_content(subject)
                                               : make_points_content(subject);
}

auto ends_of(const std::optional<ValueRange>& range) {
    return range ? std::optional{std::pair{range->low, range->high}} : std::nullopt;
}

}  // namespace

bool Pane::collect() {
    if (std::optional<Delivery> delivery = inbox_->collect()) arrived_ = std::move(delivery);
    if (arrived_) {
        receive(*arrived_);
        arrived_.reset();
        return true;
    }
    const Word calls = inbox_->calls_if_settled();
    if (calls <= subject_.header.serial + skipped_) return false;
    skipped_ = calls - subject_.header.serial;
    return true;
}

bool Pane::expects_more() const { return inbox_->calls() > subject_.header.serial + skipped_; }

void Pane::receive(const Delivery& delivery) {
    Processor& processor = delivery.mailbox->processor();
    const bool is_new = !content_ || &processor != subject_.processor ||
                        delivery.header.kind != subject_.header.kind;
    if (is_new) {
        content_.reset();
        picture_.reset();
        buffers_ = {};
        subject_.settings = given_ = {};
    }
    // The view of an empty cloud says nothing about where the first points will be.
    const bool was_empty = subject_.header.arrays[0].pixels() == 0;
    mailbox_ = delivery.mailbox;
    subject_.processor = &processor;
    subject_.header = delivery.header;
    skipped_ = 0;
    for (std::size_t index = 0; index < subject_.extremes.size(); ++index) {
        const Array& array = subject_.header.arrays[index];
        const auto find = [&](Extremes* result) { return FindExtremes{array, result}; };
        subject_.extremes.at(index) =
            array.channels == 0 ? Extremes{} : buffers_.extremes.get(processor, find);
    }

    const ShowOptions& options = delivery.options;
    const bool moves_camera = std::tie(options.yaw, options.pitch, options.zoom) !=
                              std::tie(given_.yaw, given_.pitch, given_.zoom);
    apply(options);
    if (is_new) content_ = make_content(subject_);
    if (is_new || was_empty || moves_camera) content_->reset_view();
    invalidate(Stale::range);
}

/// Takes over the options, but keeps the user's choice of any that the caller has not changed.
void Pane::apply(const ShowOptions& options) {
    ShowOptions merged = options;
    const ShowOptions& current = subject_.settings;
    if (ends_of(options.range) == ends_of(given_.range)) merged.range = current.range;
    if (options.colors == given_.colors) merged.colors = current.colors;
    if (options.view == given_.view) merged.view = current.view;
    if (options.level == given_.level) merged.level = current.level;

    const auto [x, y, z] = subject_.values().extent;
    merged.view =
        merged.view.value_or(std::min({x, y, z}) == 1 ? VolumeView::slices : VolumeView::emission);
    subject_.settings = std::move(merged);
    given_ = options;
}

void Pane::count_bins() {
    subject_.histogram = buffers_.histogram.get(*subject_.processor, [this](Histogram* bins) {
        return CountBins{subject_.values(), subject_.palette.scale,
                         reinterpret_cast<unsigned*>(bins)};
    });
}

void Pane::measure() {
    subject_.processor->enter();
    if (stale_ > Stale::range) return;
    const ShowOptions& settings = subject_.settings;
    const Array& values = subject_.values();
    subject_.colors = settings.colors.value_or(choose_colors(subject_.header.kind, settings));
    const ValueRange found =
        subject_.extremes.at(subject_.valued()).range(0, values.color_channels());
    subject_.range = settings.range.value_or(choose_range(values, found, subject_.colors));
    subject_.palette = {Scale{subject_.range},
                        buffers_.colors.reserve(*subject_.processor, glsl::table_size)};
    if (buffers_.uploaded != subject_.colors) {
        std::array<uchar4, glsl::table_size> colors{};
        std::ranges::transform(colors_of(subject_.colors), colors.begin(), [](glm::vec4 color) {
            return to_unorm8(float4{color.r, color.g, color.b, 1.0F});
        });
        subject_.processor->upload(buffers_.colors.data(), colors.data(), sizeof colors);
        buffers_.uploaded = subject_.colors;
    }
    if (subject_.has_legend()) count_bins();
    subject_.level = settings.level ? subject_.palette.scale.place(*settings.level)
                                    : choose_level(subject_.histogram, subject_.colors);
    stale_ = Stale::content;
}

ArrayStatistics Pane::statistics() {
    measure();
    if (!subject_.has_legend()) count_bins();
    const auto& [first, second] = subject_.extremes;
    const auto [low, high] =
        subject_.extremes.at(subject_.valued()).range(0, subject_.values().color_channels());
    return {.frame = subject_.header.serial,
            .min = low,
            .max = high,
            .nans = first.nans + second.nans,
            .infinities = first.infinities + second.infinities,
            .range = subject_.range,
            .histogram = {subject_.histogram.begin(), subject_.histogram.end()}};
}

void Pane::place(Rect area) {
    const bool has_legend = has_frame() && subject_.has_legend() &&
                            area.width >= least_with_legend.width &&
                            area.height >= least_with_legend.height;
    const int below = has_legend ? Legend::height : 0;
    const int above = area.height >= 3 * heading_height ? heading_height : 0;
    area_ = area;
    picture_area_ = {area.x, area.y + above, std::max(area.width, 1),
                     std::max(area.height - above - below, 1)};
    legend_ = Legend{{area.x, picture_area_.bottom(), area.width, below}};
}

std::optional<Painting> Pane::prepare(const GlFunctions& gl) {
    if (!has_frame()) return std::nullopt;
    if (!picture_ || picture_->texture.size() != picture_area_.size()) {
        picture_.emplace(gl, picture_area_.size());
        invalidate(Stale::picture);
    }
    if (stale_ == Stale::nothing) return std::nullopt;
    measure();
    if (stale_ == Stale::content) content_->load();
    stale_ = Stale::picture;
    return Painting{&*picture_, content_->shade(picture_area_.size())};
}

std::string Pane::describe_non_finite(bool with_place) const {
    using detail::Text;
    const auto& [first, second] = subject_.extremes;
    const Word nans = first.nans + second.nans;
    const Word infinities = first.infinities + second.infinities;
    if (nans + infinities == 0) return "";
    const unsigned pixel = subject_.values().flipped_if_top_down(
        static_cast<unsigned>(~std::max(first.not_first, second.not_first)));
    const Text place{" from ", describe_pixel(subject_.header.kind, subject_.values(), pixel)};
    return Text{nans > 0 ? Text{nans, " NaN"} : "", nans > 0 && infinities > 0 ? ", " : "",
                infinities > 0 ? Text{infinities, " inf"} : "", with_place ? place : ""}
        .str();
}

void Pane::draw_heading(Overlay& overlay, bool highlighted) const {
    using detail::Text;
    constexpr int gap = 16;
    const int y = area_.y + 3;
    int left = area_.x + text_inset;
    int right = area_.right() - text_inset;
    const auto write = [&](const std::string& text, uchar4 color) {
        if (!text.empty()) left = overlay.text(left, y, text, color, right - left) + gap;
    };
    if (!has_frame()) {
        write(inbox_->name(), theme::text);
        write("waiting for the stream", theme::dim_text);
        return;
    }
    const std::string shape = describe_frame(subject_.header);
    std::string warning = describe_non_finite(true);
    if (Overlay::width_of(inbox_->name() + shape + warning) + (2 * gap) > right - left) {
        warning = describe_non_finite(false);
    }
    if (!warning.empty()) {
        const int start = std::max(right - Overlay::width_of(warning), left);
        overlay.text(start, y, warning, {255, 110, 255, 255}, right - start);
        right = start - gap;
    }
    write(inbox_->name(), highlighted ? theme::accent : theme::text);
    const Word frame = subject_.header.serial;
    if (skipped_ > 0) write(Text{"frame ", frame, " of ", frame + skipped_}.str(), theme::accent);
    write(shape, theme::dim_text);
    if (skipped_ == 0 && frame > 1) write(Text{"frame ", frame}.str(), theme::dim_text);
}

void Pane::draw(Overlay& overlay, bool highlighted, std::string_view readout) const {
    if (picture_) overlay.picture(picture_area_, picture_->texture.name());
    if (picture_area_.y > area_.y) draw_heading(overlay, highlighted);
    if (!picture_) return;
    content_->annotate(overlay, picture_area_);
    legend_.draw(overlay, subject_);
    overlay.caption(area_.x + text_inset, picture_area_.bottom() - Overlay::line_height - 4,
                    readout, theme::text, area_.width - (2 * text_inset));
}

std::string Pane::read(glm::vec2 position) {
    if (!picture_ || !picture_area_.contains(position)) return "";
    subject_.processor->enter();
    return content_->read(position - picture_area_.corner());
}

ShowOptions& Pane::edit() {
    invalidate(Stale::range);
    return subject_.settings;
}

/// Fixes the range at two places of the present one.
void Pane::move_range(double low_place, double high_place) {
    const auto [low, high] = subject_.range;
    const ValueRange moved{std::lerp(low, high, low_place), std::lerp(low, high, high_place)};
    if (!is_finite(moved.low) || !is_finite(moved.high) || moved.low == moved.high) return;
    edit().range = subject_.range = moved;
}

void Pane::press(Button button, glm::vec2 position) {
    grip_ = Grip::nothing;
    if (!picture_) return;
    if (picture_area_.contains(position)) grip_ = Grip::picture;
    if (legend_.contains(position)) grip_ = Grip::range;
    if (legend_.is_on_histogram(position) && Legend::shows_level(subject_)) grip_ = Grip::level;
    if (grip_ != Grip::range) drag({button, position, {}});
}

void Pane::drag(const Drag& drag) {
    const double place = legend_.place_at(drag.position);
    if (grip_ == Grip::picture) {
        content_->drag({drag.button, drag.position - picture_area_.corner(), drag.moved});
        invalidate(Stale::picture);
    } else if (grip_ == Grip::range) {
        const double shift = legend_.place_at(drag.position - drag.moved) - place;
        move_range(shift, 1.0 + shift);
    } else if (grip_ == Grip::level) {
        edit().level =
            std::lerp(subject_.range.low, subject_.range.high, std::clamp(place, 0.0, 1.0));
    }
}

void Pane::scroll(glm::vec2 position, float clicks) {
    if (!picture_) return;
    if (legend_.contains(position)) {
        const double anchor = std::clamp(legend_.place_at(position), 0.0, 1.0);
        const double kept = std::pow(0.8, clicks);
        move_range(anchor * (1.0 - kept), anchor + ((1.0 - anchor) * kept));
    } else if (picture_area_.contains(position)) {
        content_->scroll(position - picture_area_.corner(), clicks);
        invalidate(Stale::picture);
    }
}

void Pane::step(glm::vec2 position, int slices) {
    if (!picture_) return;
    content_->step(position - picture_area_.corner(), slices);
    invalidate(Stale::picture);
}

void Pane::reset_view() {
    content_->reset_view();
    invalidate(Stale::content);
}

}  // namespace glcu::viewer
