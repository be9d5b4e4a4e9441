#include "unit/transfer/cases.hpp"

#include <cuda_fp16.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <random>
#include <sstream>

namespace glcu::test {
namespace {

class CaseMaker {
public:
    explicit CaseMaker(unsigned seed) : random_{seed} {}

    TransferCase make() {
        using enum Holder;
        const Holder surface = one_of({flat, flat, flat, volume, volume, layers, one_layer, cube});
        const Holder other = one_of({pixels, pixels, pixels, pixels, pixels, video, flat, volume});
        Holder from = other;
        Holder to = chance(12) && other <= video ? pixels : surface;
        if (other != video && chance(2)) std::swap(from, to);

        const auto is_2d = [](Holder h) { return h == video || h == flat || h == one_layer; };
        extent_ = {between(1, 40), between(1, 12), is_2d(from) || is_2d(to) ? 1 : between(1, 3)};
        // Some extents span several tiles along one axis, and a few fill the largest tile.
        if (chance(3) && surface != cube) {
            if (chance(3) && extent_.z > 1) {
                extent_ = {between(1, 20), between(1, 4), between(15, 35)};
            } else if (chance(12)) {
                extent_ = {between(130, 530), between(17, 40), 1};
            } else if (chance(2)) {
                extent_ = {between(120, 700), between(1, 5), 1};
            } else {
                extent_ = {between(1, 70), between(30, 140), 1};
            }
        }

        TransferCase made{image(from, true), {}, extent_, {}};
        same_type_ = chance(3) ? &made.from : nullptr;
        made.to = image(to, false);
        // A video frame is refused where the destination's integers stand for themselves.
        while (from == video && !made.to.is_surface() && !is_colour(made.to.type))
            made.to = image(to, false);
        if (from == video) made.to.integer_format = false;
        if (from == video && made.to.is_surface() && !is_colour(made.to.type)) {
            made.to.type = ElementType::float32;
            lay_out_surface(made.to);
        }
        fill_values(made.from);
        made.to.bytes = pattern(made.to.bytes.size(), 7);
        made.options = options(counts_as_integers(made));
        return made;
    }

private:
    int between(int low, int high) {
        return low + static_cast<int>(random_() % static_cast<unsigned>(high - low + 1));
    }
    bool chance(int one_in) { return between(1, one_in) == 1; }

    template <class T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[between(0, static_cast<int>(choices.size()) - 1)];
    }

    static bool is_colour(ElementType type) {
        return type < ElementType::uint32 || type > ElementType::int32;
    }

    static bool counts_as_integers(const TransferCase& made) {
        if (made.from.is_surface() || made.to.is_surface())
            return made.from.integer_format || made.to.integer_format;
        return !is_colour(made.from.type) || !is_colour(made.to.type);
    }

    HostImage image(Holder holder, bool is_source) {
        using enum ElementType;
        HostImage made{.holder = holder};
        made.type = chance(3) ? static_cast<ElementType>(between(0, 9))
                              : one_of({uint8, uint8, uint16, float16, float32});
        if (same_type_ != nullptr) made.type = same_type_->type;
        if (holder == Holder::video) {
            lay_out_video(made);
        } else if (holder == Holder::pixels) {
            made.channels = between(1, 4);
            lay_out_pixels(made, is_source);
        } else {
            if (made.type == bfloat16 || made.type == float64) made.type = float16;
            made.integer_format = !is_colour(made.type) || (made.type <= uint16 && chance(5));
            made.channels = one_of({1, 1, 2, 4, 4, 4});
            lay_out_surface(made);
        }
        return made;
    }

    void lay_out_surface(HostImage& made) {
        const bool has_slices = made.holder != Holder::flat;
        const bool part = chance(2) || made.holder == Holder::one_layer;
        made.offset = {};
        if (part) made.offset = {between(0, 70), between(0, 9), has_slices ? between(0, 2) : 0};
        made.whole = {made.offset.x + extent_.x + (part ? between(0, 17) : 0),
                      made.offset.y + extent_.y + (part ? between(0, 2) : 0),
                      made.offset.z + extent_.z + (part && has_slices ? between(0, 1) : 0)};
        if (made.holder == Holder::cube) {
            const int side = std::max(made.whole.x, made.whole.y);
            made.whole = {side, side, 6};
        }
        made.strides = interleaved(nullptr, made.type, made.whole, made.channels).strides;
        made.origin = made.offset.x * made.strides.x + made.offset.y * made.strides.y +
                      made.offset.z * made.strides.z;
        allocate(made, made.strides.z * made.whole.z);
    }

    void lay_out_pixels(HostImage& made, bool is_source) {
        // The axes, from the fastest to the slowest.
        std::array<int, 4> order = chance(2) ? std::array{3, 0, 1, 2} : std::array{0, 1, 2, 3};
        const bool unusual = chance(5);
        if (unusual) std::ranges::shuffle(order, random_);
        const std::array counts{extent_.x, extent_.y, extent_.z, made.channels};
        std::array<std::ptrdiff_t, 4> strides{};
        std::ptrdiff_t size = 1;
        // The bytes end with the last element, so a sanitizer sees any access beyond it.
        made.origin = chance(2) ? between(0, 17) : 0;
        std::ptrdiff_t elements = made.origin + 1;
        for (const int index : order) {
            const auto axis = static_cast<size_t>(index);
            const bool is_outer = index == 1 || index == 2 || (index == 3 && size > 1);
            if ((is_outer || unusual) && chance(3)) size += between(1, 9);
            strides[axis] = is_source && (is_outer || unusual) && chance(12) ? 0 : size;
            const std::ptrdiff_t reach = strides[axis] * (counts[axis] - 1);
            elements += reach;
            if ((is_outer || unusual) && chance(3)) {
                made.origin += reach;
                strides[axis] = -strides[axis];
            }
            size *= counts[axis];
        }
        made.strides = {strides[0], strides[1], strides[2], strides[3]};
        allocate(made, elements);
    }

    void lay_out_video(HostImage& made) {
        made.type = chance(2) ? ElementType::uint8 : ElementType::uint16;
        made.channels = 3;
        const int chroma_row = (extent_.x + 1) / 2 * 2;
        // Decoders align their frames, which lets the kernel use wider loads.
        const int unit = chance(2) ? 4 : 1;
        const int pitch = (chroma_row + unit - 1) / unit * unit + between(0, 9) * unit;
        made.origin = between(0, 5) * unit;
        made.strides = {1, pitch, 0, pitch * extent_.y + between(0, 40) * unit};
        made.video = {
            .pitch_bytes = static_cast<size_t>(pitch) * element_size(made.type),
            .extent = {extent_.x, extent_.y},
            .format = made.type == ElementType::uint8 ? VideoFormat::nv12 : VideoFormat::p010,
            .matrix = static_cast<YuvMatrix>(between(0, 2)),
            .range = static_cast<YuvRange>(between(0, 1)),
            .top_first = chance(2)};
        allocate(made,
                 made.origin + made.strides.channel + (extent_.y - 1) / 2 * pitch + chroma_row);
    }

    static void allocate(HostImage& made, std::ptrdiff_t elements) {
        made.bytes = Bytes(static_cast<size_t>(elements) * element_size(made.type));
    }

    double number() {
        constexpr double infinity = std::numeric_limits<double>::infinity();
        if (chance(8)) {
            return one_of({std::numeric_limits<double>::quiet_NaN(), infinity, -infinity, 0.0, 1.0,
                           0.5, 2.5, -1.5, 255.5, 65519.0, 65520.0, 3e9, -3e9, 5e9, 1e30, 1e-7});
        }
        const double fraction = static_cast<double>(random_()) / 4294967296.0;
        return chance(8) ? fraction * 600 - 300 : fraction * 1.5 - 0.25;
    }

    void fill_values(HostImage& made) {
        const size_t size = element_size(made.type);
        for (size_t at = 0; at < made.bytes.size(); at += size) {
            std::uint64_t bits = random_() >> (size == 4 ? between(0, 3) * 8 : 0);
            if (made.type >= ElementType::float16) bits = float_bits(made.type, number());
            std::memcpy(&made.bytes[at], &bits, size);
        }
    }

    static std::uint64_t float_bits(ElementType type, double value) {
        const auto narrow = static_cast<float>(value);
        if (type == ElementType::float64) return std::bit_cast<std::uint64_t>(value);
        if (type == ElementType::float16) return __half_raw{__float2half(narrow)}.x;
        return std::bit_cast<std::uint32_t>(narrow) >> (type == ElementType::bfloat16 ? 16U : 0U);
    }

    TransferOptions options(bool integers) {
        TransferOptions made;
        if (chance(3)) made.source_order = static_cast<ChannelOrder>(between(0, 3));
        if (chance(3)) made.destination_order = static_cast<ChannelOrder>(between(0, 3));
        if (chance(4)) made.scale = {0.5F, -2, 1, 0.3F};
        if (chance(4)) made.bias = {0.25F, 1, 0, -0.1F};
        if (!integers && chance(5)) made.srgb = chance(2) ? Srgb::encode : Srgb::decode;
        made.grey = chance(12);
        return made;
    }

    std::mt19937 random_;
    int3 extent_{};
    const HostImage* same_type_ = nullptr;
};

std::ostream& operator<<(std::ostream& out, const HostImage& image) {
    constexpr std::array holders{"pixels", "video", "2D", "3D", "layers", "a layer", "cube"};
    constexpr std::array types{"uint8", "uint16", "uint32",   "int8",  "int16",
                               "int32", "half",   "bfloat16", "float", "double"};
    return out << holders.at(static_cast<size_t>(image.holder)) << " of " << image.channels << " "
               << types.at(static_cast<size_t>(image.type))
               << (image.integer_format ? " integers" : "") << " at " << image.origin
               << " with strides " << image.strides.x << " " << image.strides.y << " "
               << image.strides.z << " " << image.strides.channel;
}

}  // namespace

AnyPixels HostImage::pixels(std::byte* memory, int3 extent) const {
    return {memory + origin * static_cast<std::ptrdiff_t>(element_size(type)), type, extent,
            channels, strides};
}

VideoFrame HostImage::frame(const std::byte* memory) const {
    const auto size = static_cast<std::ptrdiff_t>(element_size(type));
    VideoFrame placed = video;
    placed.luma = memory + origin * size;
    placed.chroma = memory + (origin + strides.channel) * size;
    return placed;
}

std::string TransferCase::describe() const {
    std::ostringstream out;
    out << extent.x << "x" << extent.y << "x" << extent.z << " from " << from << " to " << to;
    return out.str();
}

TransferCase random_case(unsigned seed) { return CaseMaker{seed}.make(); }

}  // namespace glcu::test
