#pragma once

// The sorting networks of the median.

#include "volume/filters/maths.hpp"

namespace demo::volume::filters {

/// Comparisons of the keys in a word: one of 32 bits, or two of 16 bits if `Paired`. From Hopper
/// on, each of these is one instruction.
template <bool Paired>
struct Keys {
    GLCU_HOST_DEVICE static unsigned min(unsigned a, unsigned b) {
        if (!Paired) return a < b ? a : b;
#if defined(__CUDA_ARCH__)
        return __vminu2(a, b);
#else
        return (Keys<false>::min(a, b) & 0xFFFF0000) | Keys<false>::min(a & 0xFFFF, b & 0xFFFF);
#endif
    }

    GLCU_HOST_DEVICE static unsigned max(unsigned a, unsigned b) {
#if defined(__CUDA_ARCH__)
        return Paired ? __vmaxu2(a, b) : ::max(a, b);
#else
        return a ^ b ^ min(a, b);
#endif
    }

    GLCU_HOST_DEVICE static unsigned min(unsigned a, unsigned b, unsigned c) {
#if defined(__CUDA_ARCH__)
        return Paired ? __vimin3_u16x2(a, b, c) : __vimin3_u32(a, b, c);
#else
        return min(min(a, b), c);
#endif
    }

    GLCU_HOST_DEVICE static unsigned max(unsigned a, unsigned b, unsigned c) {
#if defined(__CUDA_ARCH__)
        return Paired ? __vimax3_u16x2(a, b, c) : __vimax3_u32(a, b, c);
#else
        return max(max(a, b), c);
#endif
    }

    GLCU_HOST_DEVICE static void sort(unsigned& a, unsigned& b) {
        const unsigned least = min(a, b);
        b = max(a, b);
        a = least;
    }

    GLCU_HOST_DEVICE static void sort(unsigned& a, unsigned& b, unsigned& c) {
        const unsigned least = min(a, b, c);
        const unsigned greatest = max(a, b, c);
        b ^= a ^ c ^ least ^ greatest;
        a = least;
        c = greatest;
    }

    GLCU_HOST_DEVICE static void sort(unsigned (&v)[9]) {
        FILTERS_UNROLL
        for (int row = 0; row < 9; row += 3) sort(v[row], v[row + 1], v[row + 2]);
        FILTERS_UNROLL
        for (int column = 0; column < 3; ++column) sort(v[column], v[column + 3], v[column + 6]);
        sort(v[1], v[3]);
        sort(v[5], v[7]);
        sort(v[2], v[4], v[6]);
        sort(v[2], v[3]);
        sort(v[5], v[6]);
    }

    /// Batcher's odd-even merge of two sorted lists of `Count` keys, which are `Step` apart. The
    /// compiler drops the comparisons whose results are not used.
    template <int Count, int Step = 1>
    GLCU_HOST_DEVICE static void merge(const unsigned* a, const unsigned* b,
                                       unsigned (&merged)[2 * Count]) {
        if constexpr (Count == 1) {
            merged[0] = min(*a, *b);
            merged[1] = max(*a, *b);
        } else {
            constexpr int odd_count = Count / 2 * 2;
            unsigned even[2 * Count - odd_count];
            unsigned odd[odd_count];
            merge<(Count + 1) / 2, 2 * Step>(a, b, even);
            merge<Count / 2, 2 * Step>(a + Step, b + Step, odd);
            merged[0] = even[0];
            merged[2 * Count - 1] =
                Count % 2 == 0 ? odd[odd_count - 1] : even[2 * Count - odd_count - 1];
            FILTERS_UNROLL
            for (int i = 1; i < Count; ++i) {
                merged[2 * i - 1] = min(odd[i - 1], even[i]);
                merged[2 * i] = max(odd[i - 1], even[i]);
            }
        }
    }

    /// The median of two sorted lists together. It is the least of the bounds that are got by
    /// taking 14 keys from their starts, in every way.
    GLCU_HOST_DEVICE static unsigned median(const unsigned (&many)[18], const unsigned (&few)[9]) {
        const auto bound = [&](int i) { return max(many[12 - i], few[i]); };
        unsigned least = min(many[13], bound(0));
        FILTERS_UNROLL
        for (int i = 1; i < 9; i += 2) least = min(least, bound(i), bound(i + 1));
        return least;
    }
};

}  // namespace demo::volume::filters
