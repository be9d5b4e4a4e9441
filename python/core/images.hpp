#pragma once

// write() and read() of textures and renderbuffers. They take the lock themselves.

#include <string>

#include <glcu/transfer_options.hpp>

#include "core/device_array.hpp"
#include "core/owner.hpp"

namespace glcu::python {

struct ImageOptions {
    /// The array's axes, as letters from "dhwc". It has passed require_valid_layout().
    std::string layout;
    /// If this is empty, all but cube maps are flipped.
    std::optional<bool> flip;
    int level = 0;
    TransferOptions transfer;
};

/// Throws unless the layout names the height, the width, and no axis twice.
void require_valid_layout(const std::string& layout);

/// What read() returns by default, in the layout "hwc".
struct ImageFacts {
    Shape shape;
    Dtype dtype = Dtype::uint8;
    int levels = 0;
};

ImageFacts describe_image(const Owner& owner);

void write_image(const OwnerPointer& owner, const ArrayView& from, const ImageOptions& options);
void read_image(const OwnerPointer& owner, const ArrayView& to, const ImageOptions& options);

/// Reads into a new array. Its type and channels default to those of the image.
DeviceArray read_new_image(const OwnerPointer& owner, std::optional<Dtype> dtype,
                           std::optional<int> channels, const ImageOptions& options,
                           cudaStream_t stream);

}  // namespace glcu::python
