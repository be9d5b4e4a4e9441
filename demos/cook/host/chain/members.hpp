#pragma once

// Writes the members of Inputs and Outputs.

#include "cook/host/chain/attribute_data.hpp"
#include "cook/host/chain/sizes.hpp"
#include "cook/manifest/code/layout.hpp"

#include <algorithm>
#include <cstring>

namespace demo::cook {

template <class T>
void put(std::span<std::byte> member, const T& value) {
    std::memcpy(member.data(), &value, sizeof value);
}

/// Describes `datum`, which is at the pointer or handle of `where`. All zero without elements.
inline void put_reference(std::span<std::byte> member, Passing passing, const Datum& datum,
                          GlcuImage where) {
    const Value& value = datum.value();
    const int3 extent = extent_of(value.size);
    if (count_of(value.size) == 0) {
        std::ranges::fill(member, std::byte{});
    } else if (passing == Passing::array) {
        put(member, GlcuArray{where.data, count_of(value.size)});
    } else if (passing == Passing::image) {
        put(member, GlcuImage{where.handle, where.data, extent.x, extent.y, extent.z});
    } else if (passing == Passing::channels) {
        put(member, GlcuChannels{static_cast<float*>(where.data), datum.track_names(), extent.y,
                                 extent.x, value.rate});
    } else {
        put(member, where.data);
    }
}

}  // namespace demo::cook
