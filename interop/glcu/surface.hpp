#pragma once

// Surfaces read and write the texels of one mip level from a kernel.
//
//     __global__ void invert(glcu::Surface2D<float> image) {
//         const int x = blockIdx.x * blockDim.x + threadIdx.x;
//         const int y = blockIdx.y * blockDim.y + threadIdx.y;
//         image.write(x, y, 1 - image.read(x, y));
//     }
//
// A surface comes from ScopedMap::surface(), is trivially copyable, and is valid until the unmap.
// Coordinates count texels, and row 0 is GL's bottom row. With GLCU_CHECKED, an access outside the
// extent prints its coordinate and traps. No member throws or waits.

#include "glcu/detail/base/view_handles.hpp"
#include "glcu/texel.hpp"

namespace glcu {

namespace detail {
struct SurfaceAccess;
namespace no_adl {
template <class T, Shape S>
class Surface;
}
using no_adl::Surface;
}  // namespace detail

/// A surface of a 2D texture, a renderbuffer, or one layer or face.
template <class T>
using Surface2D = detail::Surface<T, detail::Shape::flat>;

/// A surface of a 3D texture.
template <class T>
using Surface3D = detail::Surface<T, detail::Shape::volume>;

/// A surface whose z is the layer of an array, or the face of a cube map in GL's order: +x, -x, +y,
/// -y, +z, -z.
template <class T>
using SurfaceLayered = detail::Surface<T, detail::Shape::layered>;

/// The members of all three. A Surface2D takes two coordinates, and the others take three.
template <class T, detail::Shape S>
class detail::no_adl::Surface {
    static_assert(RequireTexel<T>::satisfied);

    static constexpr bool flat = S == Shape::flat;
    using Word = typename WordOfSize<sizeof(T)>::Type;

public:
    /// The texel type without const, for code that is generic in the surface.
    using Value = Mutable<T>;

    /// An empty surface, which contains no texel.
    constexpr Surface() = default;
    GLCU_HOST_DEVICE constexpr explicit Surface(const SurfaceTarget<S>& target) : target_{target} {}

    /// A surface of T converts to one of const T.
    template <class From, EnableIf<adds_const<From, T>> = 0>
    GLCU_HOST_DEVICE constexpr Surface(const Surface<From, S>& other) : target_{other.target_} {}

    /// The size in texels. z is 1 for a 2D surface, and counts the layers or faces of a layered
    /// one.
    [[nodiscard]] GLCU_HOST_DEVICE constexpr int3 extent() const { return target_.extent; }

    /// Whether there are no texels, as in a 0x0 texture.
    [[nodiscard]] GLCU_HOST_DEVICE constexpr bool empty() const { return target_.extent.x == 0; }

    /// The CUDA surface object. For one layer of an array it is that of the whole array, and for a
    /// whole cube map it is that of the first face.
    [[nodiscard]] GLCU_HOST_DEVICE constexpr cudaSurfaceObject_t handle() const {
        return target_.handles[0];
    }

    // clang-format off
    /// Whether the texel lies inside the extent.
    template <bool Flat = flat, EnableIf<Flat> = 0>
    [[nodiscard]] GLCU_HOST_DEVICE constexpr bool contains(int x, int y) const { return inside({x, y, 0}); }
    template <bool Flat = flat, EnableIf<Flat> = 0>
    [[nodiscard]] GLCU_HOST_DEVICE constexpr bool contains(int2 p) const { return inside({p.x, p.y, 0}); }
    template <bool Flat = flat, EnableIf<!Flat> = 0>
    [[nodiscard]] GLCU_HOST_DEVICE constexpr bool contains(int x, int y, int z) const { return inside({x, y, z}); }
    template <bool Flat = flat, EnableIf<!Flat> = 0>
    [[nodiscard]] GLCU_HOST_DEVICE constexpr bool contains(int3 p) const { return inside(p); }

#if defined(__CUDACC__)
    /// Returns the texel as it is stored, or zero outside the extent.
    template <bool Flat = flat, EnableIf<Flat> = 0>
    [[nodiscard]] __device__ Value read(int x, int y) const { return load({x, y, 0}); }
    template <bool Flat = flat, EnableIf<Flat> = 0>
    [[nodiscard]] __device__ Value read(int2 p) const { return load({p.x, p.y, 0}); }
    template <bool Flat = flat, EnableIf<!Flat> = 0>
    [[nodiscard]] __device__ Value read(int x, int y, int z) const { return load({x, y, z}); }
    template <bool Flat = flat, EnableIf<!Flat> = 0>
    [[nodiscard]] __device__ Value read(int3 p) const { return load(p); }

    /// Stores the texel, or does nothing outside the extent. Later kernels see the new value, but
    /// the kernel that wrote it may not.
    template <bool Flat = flat, EnableIf<Flat> = 0>
    __device__ void write(int x, int y, const Value& value) const { store({x, y, 0}, value); }
    template <bool Flat = flat, EnableIf<Flat> = 0>
    __device__ void write(int2 p, const Value& value) const { store({p.x, p.y, 0}, value); }
    template <bool Flat = flat, EnableIf<!Flat> = 0>
    __device__ void write(int x, int y, int z, const Value& value) const { store({x, y, z}, value); }
    template <bool Flat = flat, EnableIf<!Flat> = 0>
    __device__ void write(int3 p, const Value& value) const { store(p, value); }
#endif
    // clang-format on

private:
    friend struct detail::SurfaceAccess;
    template <class, Shape>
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
        static_assert(is_writable<T>, "glcu: cannot write through a surface of a const texel type");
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

/// Gives the rest of the library a surface's handles.
struct detail::SurfaceAccess {
    template <class T, Shape S>
    GLCU_HOST_DEVICE static constexpr SurfaceTarget<S> target(const Surface<T, S>& surface) {
        return surface.target_;
    }
};

}  // namespace glcu
