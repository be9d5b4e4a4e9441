#pragma once

#include "glcu/texel.hpp"

struct cudaArray;

namespace glcu {

namespace detail {

/// What a surface of any texel type points to: one array, or for a cube map one array a face, since
/// the driver gives no usable array of a whole GL cube map.
template <Shape S>
struct SurfaceTarget {
    static constexpr int most_parts = S == Shape::layered ? cube_faces : 1;

    cudaSurfaceObject_t handles[most_parts]{};
    cudaArray* arrays[most_parts]{};
    int3 extent{};
    int layer = -1;  ///< Where a flat surface is one layer of a layered array, its index.
    bool by_face = false;
};

// Surface instructions move bytes without converting them, so one type serves each texel size.
// clang-format off
template <size_t Bytes> struct WordOfSize {};
template <> struct WordOfSize<1>  { using Type = unsigned char; };
template <> struct WordOfSize<2>  { using Type = unsigned short; };
template <> struct WordOfSize<4>  { using Type = unsigned; };
template <> struct WordOfSize<8>  { using Type = uint2; };
template <> struct WordOfSize<16> { using Type = uint4; };
// clang-format on

struct SurfaceAccess;

namespace no_adl {

/// The class behind Surface2D, Surface3D and SurfaceLayered.
template <Texel T, Shape S>
class Surface {
    static constexpr bool flat = S == Shape::flat;
    using Word = typename WordOfSize<sizeof(T)>::Type;

public:
    /// The texel type without const, for code that is generic in the surface.
    using Value = Mutable<T>;

    /// An empty surface, which contains no texel.
    constexpr Surface() = default;
    GLCU_HOST_DEVICE constexpr explicit Surface(const SurfaceTarget<S>& target) : target_{target} {}

    /// A surface of T converts to one of const T.
    template <class From>
        requires AddsConst<From, T>
    GLCU_HOST_DEVICE constexpr Surface(const Surface<From, S>& other) : target_{other.target_} {}

    /// In texels. z is 1 for a 2D surface, and counts the layers or faces of a layered one.
    [[nodiscard]] GLCU_HOST_DEVICE constexpr int3 extent() const { return target_.extent; }

    /// The CUDA surface object. That of one layer of an array is the whole array's, and that of a
    /// whole cube map is its first face's.
    [[nodiscard]] GLCU_HOST_DEVICE constexpr cudaSurfaceObject_t handle() const {
        return target_.handles[0];
    }

    // clang-format off
    /// Whether the texel lies inside the extent.
    [[nodiscard]] GLCU_HOST_DEVICE constexpr bool contains(int x, int y) const requires flat {
        return inside({x, y, 0});
    }
    [[nodiscard]] GLCU_HOST_DEVICE constexpr bool contains(int2 p) const requires flat {
        return inside({p.x, p.y, 0});
    }
    [[nodiscard]] GLCU_HOST_DEVICE constexpr bool contains(int x, int y, int z) const requires(!flat) {
        return inside({x, y, z});
    }
    [[nodiscard]] GLCU_HOST_DEVICE constexpr bool contains(int3 p) const requires(!flat) {
        return inside(p);
    }

#if defined(__CUDACC__)
    /// The texel as it is stored, or zero outside the extent.
    [[nodiscard]] __device__ Value read(int x, int y) const requires flat { return load({x, y, 0}); }
    [[nodiscard]] __device__ Value read(int2 p) const requires flat { return load({p.x, p.y, 0}); }
    [[nodiscard]] __device__ Value read(int x, int y, int z) const requires(!flat) { return load({x, y, z}); }
    [[nodiscard]] __device__ Value read(int3 p) const requires(!flat) { return load(p); }

    /// Stores the texel, or nothing outside the extent. Later kernels see it; this one may not.
    __device__ void write(int x, int y, const Value& value) const requires flat { store({x, y, 0}, value); }
    __device__ void write(int2 p, const Value& value) const requires flat { store({p.x, p.y, 0}, value); }
    __device__ void write(int x, int y, int z, const Value& value) const requires(!flat) { store({x, y, z}, value); }
    __device__ void write(int3 p, const Value& value) const requires(!flat) { store(p, value); }
#endif
    // clang-format on

private:
    friend struct detail::SurfaceAccess;
    template <Texel, Shape>
    friend class Surface;

    // Comparing as unsigned also rejects negative coordinates.
    [[nodiscard]] GLCU_HOST_DEVICE constexpr bool inside(int3 p) const {
        return static_cast<unsigned>(p.x) < static_cast<unsigned>(target_.extent.x) &&
               static_cast<unsigned>(p.y) < static_cast<unsigned>(target_.extent.y) &&
               (flat || static_cast<unsigned>(p.z) < static_cast<unsigned>(target_.extent.z));
    }

#if defined(__CUDACC__)
    /// CUDA takes x in bytes, but y and z in texels. The product has only 32 bits, so x must be
    /// known to be inside: for 16-byte texels, x = 2^28 would wrap to the start of the row.
    __device__ static int in_bytes(int x) { return x * static_cast<int>(sizeof(T)); }

    [[nodiscard]] __device__ bool admits(int3 p) const {
#if defined(GLCU_CHECKED)
        if (!inside(p)) {
            printf("glcu: texel (%d, %d, %d) is outside a surface of %d x %d x %d\n", p.x, p.y, p.z,
                   target_.extent.x, target_.extent.y, target_.extent.z);
            __trap();
        }
#endif
        return inside(p);
    }

    [[nodiscard]] __device__ Value load(int3 p) const {
        Word word{};
        if (admits(p)) {
            const int x = in_bytes(p.x);
            if constexpr (S == Shape::volume) {
                surf3Dread(&word, handle(), x, p.y, p.z, cudaBoundaryModeZero);
            } else if (flat ? target_.layer < 0 : target_.by_face) {
                surf2Dread(&word, pick(target_.handles, p.z), x, p.y, cudaBoundaryModeZero);
            } else {
                surf2DLayeredread(&word, handle(), x, p.y, flat ? target_.layer : p.z,
                                  cudaBoundaryModeZero);
            }
        }
        return detail::same_bytes<Value>(word);
    }

    __device__ void store(int3 p, const Value& value) const {
        static_assert(Writable<T>, "glcu: cannot write through a surface of a const texel type");
        if (!admits(p)) return;
        const auto word = detail::same_bytes<Word>(value);
        const int x = in_bytes(p.x);
        if constexpr (S == Shape::volume) {
            surf3Dwrite(word, handle(), x, p.y, p.z, cudaBoundaryModeZero);
        } else if (flat ? target_.layer < 0 : target_.by_face) {
            surf2Dwrite(word, pick(target_.handles, p.z), x, p.y, cudaBoundaryModeZero);
        } else {
            surf2DLayeredwrite(word, handle(), x, p.y, flat ? target_.layer : p.z,
                               cudaBoundaryModeZero);
        }
    }
#endif

    SurfaceTarget<S> target_;
};

}  // namespace no_adl

using no_adl::Surface;

/// The library's own way into a surface.
struct SurfaceAccess {
    template <Texel T, Shape S>
    GLCU_HOST_DEVICE static constexpr SurfaceTarget<S> target(const Surface<T, S>& surface) {
        return surface.target_;
    }
};

}  // namespace detail

// Surfaces read and write the texels of one mip level from a kernel. They are trivially copyable
// and valid until the unmap. Coordinates are texels, and row 0 is GL's bottom row. With
// GLCU_CHECKED, an access outside the extent prints its coordinate and traps. No member throws or
// waits.

/// Of a 2D texture, a renderbuffer, or one layer or face.
template <class T>
using Surface2D = detail::Surface<T, detail::Shape::flat>;

/// Of a 3D texture.
template <class T>
using Surface3D = detail::Surface<T, detail::Shape::volume>;

/// z is the layer of an array, or the face of a cube map in GL's order: +x, -x, +y, -y, +z, -z.
template <class T>
using SurfaceLayered = detail::Surface<T, detail::Shape::layered>;

}  // namespace glcu
