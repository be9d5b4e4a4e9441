#pragma once

// The Inputs and Outputs structs, which a kernel takes by value and a library through GlcuCall.
// Both kinds of code get the same layout. Members are sorted by name, so the order of a manifest's
// keys does not matter to code that is already built. Bytes that no member covers are zero.

#include "cook/manifest/manifest.hpp"

#include <cstdint>

namespace demo::cook {

/// What a member holds. Pointers to `cuda` data are device pointers. Pointers to `cpu` data are
/// host pointers for a library; a kernel gets memory that the device can reach, which the host
/// fills before the launch, or fetches after it.
enum class Passing {
    by_value,  ///< The element itself: a `cpu` input of a kind without a size.
    pointer,   ///< To the element: a `cuda` input, or any output, of a kind without a size.
    array,     ///< A GlcuArray.
    image,     ///< A GlcuImage, for a volume too.
    channels,  ///< A GlcuChannels.
};

struct Member {
    Passing passing = Passing::by_value;
    std::size_t offset = 0;
    std::size_t size = 0;
};

/// Each struct is aligned to this, and its size is a multiple of it and never 0.
constexpr std::size_t struct_alignment = 8;

struct StructLayout {
    std::vector<Member> members;  ///< One an attribute, in the order of the Manifest's vector.
    std::size_t size = 0;
};

struct Layout {
    StructLayout inputs;
    StructLayout outputs;
    /// Where Inputs has its GlcuTime `time`, if the operator is time-dependent.
    std::optional<std::size_t> time_offset;
    /// A hash of the ABI version and of each member's name, type, memory and texel format.
    std::uint64_t stamp = 0;
};

[[nodiscard]] Layout layout_of(const Manifest& manifest);

/// A module that was compiled with the generated header has an 8-byte global of this name. Where it
/// exists and is not Layout::stamp, the module was built for another manifest.
constexpr const char* module_stamp_name = "glcu_module_stamp";

}  // namespace demo::cook
