#pragma once

#include <glcu/any_view.hpp>
#include <glcu/pixels.hpp>
#include <glcu/transfer_options.hpp>

#include <string_view>
#include <variant>

namespace demo::cook {

/// An image or a volume on the GPU.
using Texels = std::variant<glcu::AnySurface, glcu::AnyPixels>;

struct Conversion {
    Texels from;
    Texels to;  ///< Of the same size as `from`.
    glcu::TransferOptions options;
};

/// Matches channels by their letters in orders such as "bgra". A single channel becomes grey.
/// Otherwise a missing colour channel is 0. A missing alpha is always 1.
inline glcu::TransferOptions conversion_options(std::string_view from, std::string_view to) {
    const auto order_of = [](std::string_view letters) {
        if (letters == "bgra") return glcu::ChannelOrder::bgra;
        if (letters == "argb") return glcu::ChannelOrder::argb;
        return letters == "abgr" ? glcu::ChannelOrder::abgr : glcu::ChannelOrder::rgba;
    };
    return {.source_order = order_of(from),
            .destination_order = order_of(to),
            .grey = from.size() == 1};
}

/// Queues glcu::transfer, which only nvcc can compile. It does not wait for the kernel.
void convert(cudaStream_t stream, const Conversion& conversion);

}  // namespace demo::cook
