#pragma once

// The jobs that find an array's range, its histogram and single values.

#include "viewer/jobs/array.hpp"
#include "viewer/jobs/thread.hpp"

namespace glcu::viewer {

/// The result of `FindExtremes`. It starts as zeros, so every member is a maximum or a sum.
struct Extremes {
    Word highest[4];     ///< `key_of` each channel's maximum, or 0 if it has no finite value.
    Word not_lowest[4];  ///< The complement of the same for its minimum.
    Word nans;
    Word infinities;
    /// The complement of the index of the first pixel with a NaN or an infinity. It counts rows in
    /// the order of the caller's array.
    Word not_first;

    /// Keys compare like the numbers, and none is 0 or has every bit set.
    GLCU_HOST_DEVICE static Word key_of(double value) {
        const auto bits = detail::same_bytes<Word>(value);
        return (bits & sign) != 0 ? ~bits : bits | sign;
    }

    static double value_of(Word key) {
        return detail::same_bytes<double>((key & sign) != 0 ? key & ~sign : ~key);
    }

    /// The finite values of some channels, or 0..0 if there are none.
    [[nodiscard]] ValueRange range(int first_channel, int count) const {
        Word high = 0;
        Word not_low = 0;
        for (int channel = first_channel; channel < first_channel + count; ++channel) {
            combine_max(high, highest[channel]);
            combine_max(not_low, not_lowest[channel]);
        }
        return high == 0 ? ValueRange{0.0, 0.0} : ValueRange{value_of(~not_low), value_of(high)};
    }

private:
    static constexpr Word sign = Word{1} << 63U;
};

struct FindExtremes {
    Array array;
    Extremes* result;

    [[nodiscard]] unsigned items() const { return array.pixels(); }

    GLCU_HOST_DEVICE void operator()(Thread thread) const {
        for (int channel = 0; channel < array.channels; ++channel) {
            if (array.needs_double()) {
                scan<double>(thread, channel);
            } else {
                scan<float>(thread, channel);
            }
        }
    }

private:
    template <class Real>
    GLCU_HOST_DEVICE void scan(Thread thread, int channel) const {
        Real low = HUGE_VALF;
        Real high = -HUGE_VALF;
        unsigned nans = 0;
        unsigned infinities = 0;
        Word not_first = 0;
        const unsigned plane = array.element(0, channel);
        const Indices share{plane + thread.index, plane + array.pixels(), thread.count};
        array.for_each<Real>(share, [&](unsigned index, Real value) {
            if (is_finite(value)) {
                low = value < low ? value : low;
                high = value > high ? value : high;
                return;
            }
            const bool is_infinite = fabs(value) > 0;
            infinities += is_infinite ? 1 : 0;
            nans += is_infinite ? 0 : 1;
            const Word not_rank = ~Word{array.flipped_if_top_down(index - plane)};
            not_first = not_rank > not_first ? not_rank : not_first;
        });
        combine_max(result->highest[channel], low <= high ? Extremes::key_of(high) : 0);
        combine_max(result->not_lowest[channel], low <= high ? ~Extremes::key_of(low) : 0);
        combine_sum(result->nans, nans);
        combine_sum(result->infinities, infinities);
        combine_max(result->not_first, not_first);
    }
};

/// Adds the values that lie within the range to `bins`. Alpha is left out.
struct CountBins {
    static constexpr unsigned bin_count = 256;

    Array array;
    Scale scale;
    unsigned* bins;

    [[nodiscard]] GLCU_HOST_DEVICE unsigned items() const {
        return array.element(0, array.color_channels());
    }

    GLCU_HOST_DEVICE void operator()(Thread thread) const {
        // Most of a typical array is background, so a thread adds each run of one bin at once.
        unsigned bin = 0;
        unsigned run = 0;
        scale.for_each_place(array, {thread.index, items(), thread.count}, [&](float place) {
            if (!(place >= 0.0F && place <= 1.0F)) return;
            const auto next = static_cast<unsigned>(fminf(place * bin_count, bin_count - 1));
            if (next != bin && run > 0) {
                add_to(bins[bin], run);
                run = 0;
            }
            bin = next;
            ++run;
        });
        if (run > 0) add_to(bins[bin], run);
    }
};

/// Writes each channel of one pixel to `values`.
struct ReadPixel {
    Array array;
    unsigned pixel;
    double* values;

    [[nodiscard]] GLCU_HOST_DEVICE unsigned items() const {
        return static_cast<unsigned>(array.channels);
    }

    GLCU_HOST_DEVICE void operator()(Thread thread) const {
        thread.for_each(items(), [&](unsigned channel) {
            values[channel] = array.load<double>(array.element(pixel, static_cast<int>(channel)));
        });
    }
};

/// What a job that looks for a pixel writes if it finds none.
inline constexpr unsigned no_pixel = ~0U;

}  // namespace glcu::viewer
