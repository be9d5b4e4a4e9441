#pragma once

// The memory layout of the Inputs and Outputs structs. A kernel takes them by value, and a library
// gets them through GlcuCall, with the same layout. Members are sorted by name, so reordering a
// manifest's keys does not break compiled code. Padding bytes are zero.

#include "cook/manifest/manifest.hpp"

#include <cstdint>

namespace demo::cook {

/// How an attribute is passed. A pointer to `cuda` data is a device pointer. A pointer to `cpu`
/// data is a host pointer for a library. For a kernel it points to a copy on the device, which the
/// host uploads before the launch or downloads after it.
enum class Passing {
    by_value,  ///< The value itself, for a single `cpu` input value.
    pointer,   ///< A pointer, for a single `cuda` input value or any single output value.
    array,     ///< A GlcuArray.
    image,     ///< A GlcuImage, for both images and volumes.
    channels,  ///< A GlcuChannels.
};

struct Member {
    Passing passing = Passing::by_value;
    std::size_t offset = 0;
    std::size_t size = 0;
};

/// The alignment of both structs. Their sizes are non-zero multiples of it.
constexpr std::size_t struct_alignment = 8;

struct StructLayout {
    std::vector<Member> members;  ///< One per attribute, in the manifest's order.
    std::size_t size = 0;
};

struct Layout {
    StructLayout inputs;
    StructLayout outputs;
    /// The offset of the GlcuTime member `time` in Inputs, if the operator is time-dependent.
    std::optional<std::size_t> time_offset;
    /// A hash of the ABI version and of each member's name, type, memory and texel format.
    std::uint64_t stamp = 0;
};

[[nodiscard]] Layout layout_of(const Manifest& manifest);

/// The name of the 8-byte global in which the generated header stores Layout::stamp. If a module
/// has this global with another value, it was built for a different manifest.
constexpr const char* module_stamp_name = "glcu_module_stamp";

}  // namespace demo::cook
