#pragma once

namespace glcu {

/// What CUDA does with the contents. For reading alone, make the owner's type `const`.
enum class Access {
    read_write,     ///< A map starts with what GL left.
    write_discard,  ///< What a map does not write is undefined afterwards.
};

/// How the bytes get from one API to the other.
enum class Route {
    automatic,  ///< Direct where the machine allows it, else copy, with one notice that says why.
    direct,     ///< CUDA works on GL's own memory.
    copy,       ///< Through page-locked host memory. Map waits for GL, and unmap for the stream.
};

/// The optional second argument of every owner.
struct Options {
    Access access = Access::read_write;
    Route route = Route::automatic;
};

/// How a sampler reads between texel centres.
enum class Filter { linear, nearest };

/// What a sampler finds outside 0..1. The border is zero in every channel.
enum class Wrap { clamp, repeat, mirror, border };

/// The mip level that a surface, a layer, an array or pack() is of.
struct LevelOptions {
    int level = 0;
};

/// The optional argument of ScopedMap::sampler().
struct SamplerOptions {
    Filter filter = Filter::linear;
    Wrap wrap = Wrap::clamp;
    int level = 0;  ///< The one mip level that is sampled.
};

}  // namespace glcu
