#pragma once

// Describes a decoder's frame in device memory, as a source for glcu::transfer.
//
//     const glcu::VideoFrame frame = glcu::nv12(luma, chroma, pitch_bytes, {1920, 1080});
//     glcu::transfer(stream, frame.flipped(), mapped.surface(picture));
//
// Any C++ compiler can include this header. Nothing here throws or reads the memory.

#include "glcu/detail/base/config.hpp"

namespace glcu {

/// Both formats have a plane of luma, and a plane with one (Cb, Cr) pair for every 2x2 pixels.
enum class VideoFormat {
    nv12,  ///< Samples of 8 bits.
    p010,  ///< Samples of 16 bits, with the value in the upper 10.
};

/// The standard whose coefficients turn YCbCr into RGB.
enum class YuvMatrix { bt601, bt709, bt2020 };

enum class YuvRange {
    limited,  ///< With 8 bits, black is 16 and white is 235. Most video uses this.
    full,     ///< Black is 0 and white is the largest value, as in JPEG.
};

struct VideoFrame {
    const void* luma = nullptr;
    const void* chroma = nullptr;
    size_t pitch_bytes = 0;  ///< From the start of one row to that of the next, in both planes.
    int2 extent{};           ///< In pixels. If it is odd, the chroma plane's size is rounded up.
    VideoFormat format = VideoFormat::nv12;
    YuvMatrix matrix = YuvMatrix::bt709;
    YuvRange range = YuvRange::limited;
    bool top_first = false;  ///< Whether the first row in memory goes with GL's top row.

    /// The same frame with its rows in the opposite order. Decoders put the top row first, so this
    /// is what makes the picture upright in GL.
    [[nodiscard]] constexpr VideoFrame flipped() const {
        return {luma, chroma, pitch_bytes, extent, format, matrix, range, !top_first};
    }
};

constexpr VideoFrame nv12(const void* luma, const void* chroma, size_t pitch_bytes, int2 extent,
                          YuvMatrix matrix = YuvMatrix::bt709, YuvRange range = YuvRange::limited) {
    return {luma, chroma, pitch_bytes, extent, VideoFormat::nv12, matrix, range};
}

constexpr VideoFrame p010(const void* luma, const void* chroma, size_t pitch_bytes, int2 extent,
                          YuvMatrix matrix = YuvMatrix::bt709, YuvRange range = YuvRange::limited) {
    return {luma, chroma, pitch_bytes, extent, VideoFormat::p010, matrix, range};
}

}  // namespace glcu
