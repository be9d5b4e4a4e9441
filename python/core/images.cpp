#include "core/images.hpp"

#include <algorithm>
#include <string_view>

#include <glcu/detail/gl/convert/source_image.hpp>

#include "core/kernels.hpp"
#include "core/pixels.hpp"

namespace glcu::python {
namespace {

const ImageResource& image_of(const Owner& owner) {
    return dynamic_cast<const ImageResource&>(*owner.resource);
}

Dtype stored_dtype(const Owner& owner) {
    switch (image_of(owner).format().type) {
        case ChannelType::unorm8:
        case ChannelType::uint8: return Dtype::uint8;
        case ChannelType::unorm16:
        case ChannelType::uint16: return Dtype::uint16;
        case ChannelType::uint32: return Dtype::uint32;
        case ChannelType::int8: return Dtype::int8;
        case ChannelType::int16: return Dtype::int16;
        case ChannelType::int32: return Dtype::int32;
        case ChannelType::float16: return Dtype::float16;
        case ChannelType::float32: break;
    }
    return Dtype::float32;
}

/// The converted copy of an RGB image has four channels, but the image has three.
int stored_channels(const Owner& owner) {
    const int channels = image_of(owner).format().channels;
    for (const detail::RefusedFormat& format : detail::refused_formats()) {
        if (format.gl_format != owner.state().storage().declared_format) continue;
        const bool has_alpha = std::string_view{format.name}.find('A') != std::string_view::npos;
        return channels == 4 && !has_alpha ? 3 : channels;
    }
    return channels;
}

/// One mip level of an image, and the layout of the array on the other side.
class Layout {
public:
    Layout(const Owner& owner, int3 extent, const std::string& layout)
        : owner_{owner}, extent_{extent}, asked_{layout}, axes_{layout} {
        const bool is_deep = owner.state().storage().shape() != detail::Shape::flat;
        if (is_deep && !has(axes_, 'd')) axes_.insert(0, "d");
    }

    [[nodiscard]] Shape shape(int channels) const {
        if (channels < 1 || channels > (has(axes_, 'c') ? 4 : 1)) {
            fail(Reason::invalid_argument,
                 {"cannot read ", channels, " channels in the layout \"", asked_, "\", which has ",
                  has(axes_, 'c') ? "room for 1 to 4" : "no channel axis; pass channels=1"});
        }
        Shape shape;
        for (const char axis : axes_) shape.push_back(axis == 'c' ? channels : length(axis));
        return shape;
    }

    /// Returns a letter for each of the array's axes, or throws if the array does not fit.
    [[nodiscard]] std::string axes_of(const ArrayView& array) const {
        if (const std::optional<std::string> axes = match(array.shape, axes_)) return *axes;
        std::string lengths;
        for (const char axis : axes_) {
            lengths += lengths.empty() ? "" : ", ";
            lengths += axis == 'c' ? "C" : Text{length(axis)}.str();
        }
        const char* depth = has(axes_, 'd') ? "d" : "";
        std::string hint;
        for (const char* other : {"hwc", "chw"}) {
            if (match(array.shape, Text{depth, other}.str()))
                hint = Text{"; the array would fit with layout=\"", other, "\""}.str();
        }
        fail(Reason::size_mismatch,
             {array.label(), " does not fit ", owner_.label, ", which in the layout \"", asked_,
              "\" needs the shape (", lengths, ")", has(axes_, 'c') ? " with C from 1 to 4" : "",
              hint});
    }

    /// `array` is on the device, and has a type that glcu::transfer knows.
    [[nodiscard]] AnyPixels pixels(const ArrayView& array, const std::string& axes,
                                   std::optional<bool> flip) const {
        AnyPixels pixels = pixels_of(array, axes);
        pixels.extent = extent_;  // They can differ if both are empty.
        // GL takes row 0 of a cube map's face as its top.
        const bool is_cube = owner_.state().storage().faces() > 1;
        return flip.value_or(!is_cube) ? pixels.flipped() : pixels;
    }

private:
    static bool has(const std::string& axes, char axis) {
        return axes.find(axis) != std::string::npos;
    }

    [[nodiscard]] int length(char axis) const {
        if (axis == 'd') return extent_.z;
        return axis == 'w' ? extent_.x : extent_.y;
    }

    /// An array may leave out the channel axis, and that of a 2D image may have a batch axis of 1.
    [[nodiscard]] std::optional<std::string> match(const Shape& shape, std::string axes) const {
        if (shape.size() + 1 == axes.size()) std::erase(axes, 'c');
        if (shape.size() == axes.size() + 1 && !has(axes, 'd')) axes.insert(0, "d");
        if (shape.size() != axes.size()) return std::nullopt;
        // An image without texels has no width or height to compare.
        const bool both_empty = extent_.x == 0 && std::ranges::count(shape, 0) > 0;
        for (size_t axis = 0; axis < axes.size(); ++axis) {
            const bool fits = axes[axis] == 'c' ? shape[axis] >= 1 && shape[axis] <= 4
                                                : both_empty || shape[axis] == length(axes[axis]);
            if (!fits) return std::nullopt;
        }
        return axes;
    }

    const Owner& owner_;
    int3 extent_;
    const std::string& asked_;
    std::string axes_;
};

AnySurface surface_of(const Owner& owner, const Mapping& mapping, const ImageOptions& options) {
    return mapping.guard().surface(image_of(owner), {options.level});
}

/// The converted copy of a compressed sRGB image holds linear floats, but the options of a read
/// apply to the values that GL stores. So this encodes them again first.
void transfer_stored_values(const Owner& owner, const AnySurface& from, const AnyPixels& to,
                            const TransferOptions& options, cudaStream_t stream) {
    const bool is_linear_copy = detail::is_srgb(owner.state().storage().declared_format) &&
                                from.format().type == ChannelType::float32;
    if (!is_linear_copy) {
        launch_transfer(stream, from, to, options);
        return;
    }
    const int3 extent = from.extent();
    const ArrayView stored =
        temporary_array(owner.context, Dtype::float32, {extent.z, extent.y, extent.x, 4}, stream);
    launch_transfer(stream, from, pixels_of(stored, "dhwc"), {.srgb = Srgb::encode});
    launch_transfer(stream, pixels_of(stored, "dhwc"), to, options);
}

void read_surface(const Owner& owner, const AnySurface& surface, const ArrayView& to,
                  const ImageOptions& options, cudaStream_t stream) {
    const Layout layout{owner, surface.extent(), options.layout};
    const std::string axes = layout.axes_of(to);
    const Dtype dtype = pixel_dtype(to.dtype);
    const ArrayView first =
        dtype == to.dtype ? to : temporary_array(owner.context, dtype, to.shape, stream);
    transfer_stored_values(owner, surface, layout.pixels(first, axes, options.flip),
                           options.transfer, stream);
    if (dtype != to.dtype) copy_array(owner.context, first, to, stream);
}

}  // namespace

void require_valid_layout(const std::string& layout) {
    std::string letters = layout;
    std::ranges::sort(letters);
    if (letters == "hw" || letters == "chw" || letters == "dhw" || letters == "cdhw") return;
    fail(Reason::invalid_argument,
         {"layout=\"", layout,
          "\" is not valid; give h, w and optionally c and d in the order of the array's axes, "
          "as in \"hwc\" or \"chw\""});
}

ImageFacts describe_image(const Owner& owner) {
    const auto lock = lock_package();
    const ImageResource& image = image_of(owner);
    return {Layout{owner, image.extent(), "hwc"}.shape(stored_channels(owner)), stored_dtype(owner),
            image.levels()};
}

void write_image(const OwnerPointer& owner, const ArrayView& from, const ImageOptions& options) {
    const auto require_whole = [&] {
        const ImageResource& image = image_of(*owner);
        if (image.levels() > 1) {
            fail(Reason::invalid_argument,
                 {owner->label, " has ", image.levels(),
                  " mip levels, and access=\"write_discard\" would lose all but one; write them "
                  "in one mapped block, or use access=\"read_write\""});
        }
        if (options.level != 0)
            fail(Reason::out_of_range, {owner->label, " has no level ", options.level});
        static_cast<void>(Layout{*owner, image.extent(), options.layout}.axes_of(from));
    };
    write_owner(owner, from, require_whole, [&](const Mapping& mapping) {
        cudaStream_t stream = mapping.stream();
        const AnySurface surface = surface_of(*owner, mapping, options);
        const Layout layout{*owner, surface.extent(), options.layout};
        const std::string axes = layout.axes_of(from);
        const Dtype dtype = pixel_dtype(from.dtype);
        const ArrayView source = dtype == from.dtype
                                     ? on_device(owner->context, from, stream)
                                     : temporary_array(owner->context, dtype, from.shape, stream);
        if (dtype != from.dtype) copy_array(owner->context, from, source, stream);
        launch_transfer(stream, layout.pixels(source, axes, options.flip), surface,
                        options.transfer);
    });
}

void read_image(const OwnerPointer& owner, const ArrayView& to, const ImageOptions& options) {
    read_owner(owner, to, [&](const Mapping& mapping) {
        read_surface(*owner, surface_of(*owner, mapping, options), to, options, mapping.stream());
    });
}

DeviceArray read_new_image(const OwnerPointer& owner, std::optional<Dtype> dtype,
                           std::optional<int> channels, const ImageOptions& options,
                           cudaStream_t stream) {
    std::optional<DeviceArray> result;
    read_owner(owner, stream, [&](const Mapping& mapping) {
        const AnySurface surface = surface_of(*owner, mapping, options);
        const Shape shape = Layout{*owner, surface.extent(), options.layout}.shape(
            channels.value_or(stored_channels(*owner)));
        result.emplace(owner->context, dtype.value_or(stored_dtype(*owner)), shape,
                       mapping.stream());
        read_surface(*owner, surface, result->view(), options, mapping.stream());
        result->mark_filled(mapping.stream());
    });
    return std::move(*result);
}

}  // namespace glcu::python
