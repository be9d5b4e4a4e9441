#pragma once

// Functions that fill in the members of the Inputs and Outputs structs.

#include "cook/host/chain/attribute_data.hpp"
#include "cook/host/chain/sizes.hpp"
#include "cook/manifest/code/layout.hpp"

#include <algorithm>
#include <cstring>

namespace demo::cook {

template <class T>
void write_member(std::span<std::byte> member, const T& value) {
    std::memcpy(member.data(), &value, sizeof value);
}

/// Writes the pointer, GlcuArray, GlcuImage or GlcuChannels that describes `data`, whose address or
/// handle is in `where`. The member is all zeros if the data is empty.
inline void write_descriptor(std::span<std::byte> member, Passing passing,
                             const AttributeData& data, GlcuImage where) {
    const Value& value = data.value();
    const int3 extent = extent_of(value.size);
    if (count_of(value.size) == 0) {
        std::ranges::fill(member, std::byte{});
    } else if (passing == Passing::array) {
        write_member(member, GlcuArray{where.data, count_of(value.size)});
    } else if (passing == Passing::image) {
        write_member(member, GlcuImage{where.handle, where.data, extent.x, extent.y, extent.z});
    } else if (passing == Passing::channels) {
        write_member(member, GlcuChannels{static_cast<float*>(where.data), data.track_names(),
                                          extent.y, extent.x, value.rate});
    } else {
        write_member(member, where.data);
    }
}

}  // namespace demo::cook
