#pragma once

#include "glcu/detail/base/config.hpp"

namespace glcu {

/// What CUDA does with an object's contents.
enum class Access {
    read_write,     ///< Each map starts with the contents that GL left.
    write_discard,  ///< Whatever a map does not write is undefined afterwards.
    /// CUDA only reads. This is for AnyTexture and AnyRenderbuffer: a typed owner says the same
    /// with a const type, as in Texture2D<const float>.
    read_only,
};

/// How the bytes get from one API to the other.
enum class Route {
    /// The direct route where it works, and otherwise the copy route, with a notice that says why.
    automatic,
    /// The data stays on the GPU, and CUDA works on GL's own memory. For the few objects that the
    /// driver would share wrongly, CUDA works on a proxy that GL copies on the GPU, with a notice.
    direct,
    /// The data goes through page-locked host memory. The map waits for GL, and the unmap waits for
    /// the stream.
    copy,
};

/// Whether an owner may take an image that CUDA cannot register.
enum class Conversion {
    refused,  ///< The owner throws, and the message names the format or target.
    /// CUDA works on a shareable copy on the GPU, which GL shaders fill at each map and write back
    /// at each unmap. This serves RGB, depth, packed, SNORM and 1D images, and read-only owners of
    /// compressed and multisampled ones. An image that CUDA can register is never converted.
    allowed,
};

namespace detail {

class Backend;
class ContextPair;
struct Request;
struct Storage;

/// Every owner's header defines this.
template <class>
struct Converter;

namespace no_adl {

/// Behaves as a Conversion. It also holds the only reference to the code that converts, so a file
/// that never sets the option does not compile that code, and a program does not contain it.
class ConversionOption {
public:
    constexpr ConversionOption() = default;

    template <class Value, EnableIf<adds_const<Value, const Conversion>> = 0>
    constexpr ConversionOption(Value value) : value_{value}, connect_{&Converter<Value>::connect} {}

    constexpr operator Conversion() const { return value_; }

private:
    friend struct detail::Request;
    using Connect = Backend* (*)(const ContextPair&, const Request&, const Storage&, Route);

    Conversion value_ = Conversion::refused;
    Connect connect_ = nullptr;
};

}  // namespace no_adl
}  // namespace detail

/// The optional second argument of every owner.
struct Options {
    Access access = Access::read_write;
    Route route = Route::automatic;
    detail::no_adl::ConversionOption conversion{};  ///< A Conversion. Buffers ignore it.
};

/// How a sampler reads between texel centres, or between mip levels.
enum class Filter { linear, nearest };

/// What a sampler reads outside the texture. The border is zero in every channel.
enum class Wrap { clamp, repeat, mirror, border };

/// The unit of a sampler's coordinates.
enum class Coordinates {
    normalised,  ///< From 0 to 1, as in GLSL's sampler2D.
    /// From 0 to the extent, with texel centres at 0.5, 1.5 and so on. As in CUDA, this needs
    /// Wrap::clamp or Wrap::border.
    texels,
};

/// Selects the mip level of a surface, a layer, an array or pack().
struct LevelOptions {
    int level = 0;
};

/// The optional argument of ScopedMap::sampler().
struct SamplerOptions {
    Filter filter = Filter::linear;
    Wrap wrap = Wrap::clamp;
    int level = 0;  ///< The one mip level that is sampled.
    Coordinates coordinates = Coordinates::normalised;
};

/// The optional argument of ScopedMap::integer_sampler(). Integers cannot be filtered.
struct IntegerSamplerOptions {
    Wrap wrap = Wrap::clamp;
    int level = 0;
    Coordinates coordinates = Coordinates::normalised;
};

/// The optional argument of ScopedMap::mip_sampler(). The defaults give trilinear filtering.
struct MipSamplerOptions {
    Filter filter = Filter::linear;  ///< Within a level.
    Wrap wrap = Wrap::clamp;
    Filter mip_filter = Filter::linear;  ///< Between levels.
};

/// Tells an ArrayViews what a CUDA array does not record.
struct ArrayOptions {
    bool integers = false;  ///< Whether unsigned bytes and shorts are integers. By default they
                            ///< stand for 0 to 1.
    bool srgb = false;      ///< Whether the texels, which must be uchar4, are sRGB-encoded.
    /// Set this if the array is not part of a mip chain of several levels. Sampling a layered array
    /// requires it, because CUDA samples the wrong layers of a level in such a chain.
    bool single_level = false;
};

}  // namespace glcu
