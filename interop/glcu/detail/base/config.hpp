#pragma once

// MSVC reports its language standard in a macro of its own.
#if defined(_MSVC_LANG)
#define GLCU_CPLUSPLUS _MSVC_LANG
#else
#define GLCU_CPLUSPLUS __cplusplus
#endif

// An #error would let the compiler go on to print hundreds more. A missing header stops it here.
#if GLCU_CPLUSPLUS < 201703L
#include <glcu needs C++17 or later - compile with -std=c++17>
#endif

/// 1 where concepts and std::span are available, else 0.
#define GLCU_CXX20 (GLCU_CPLUSPLUS >= 202002L)

// The views also compile under NVRTC, which has CUDA's types built in and no standard library. That
// is why this header has a few type traits of its own.
#if !defined(__CUDACC_RTC__)
#include <cuda_runtime.h>

#include <cstddef>
#include <cstdio>
#include <cstring>
#endif

/// Marks a function as callable from both host and device code under nvcc, and is empty for other
/// compilers. This macro is public.
#if defined(__CUDACC__)
#define GLCU_HOST_DEVICE __host__ __device__
#else
#define GLCU_HOST_DEVICE
#endif

// Marks functions that have or set static data. Each shared library then has its own copy of that
// data, and none of it becomes a "unique" symbol, which would keep a plug-in from being unloaded.
#if defined(_WIN32) || defined(__CUDACC_RTC__)
#define GLCU_LOCAL
#else
#define GLCU_LOCAL __attribute__((visibility("hidden")))
#endif

// Marks a kernel's parameter that should not be copied to local memory when its address is taken.
// Pascal cannot compile the annotation.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#define GLCU_GRID_CONSTANT
#else
#define GLCU_GRID_CONSTANT __grid_constant__
#endif

namespace glcu::detail {

// Classes that users hold are declared in no_adl, which has no functions. Otherwise
// argument-dependent lookup would let the functions of detail compete with the users' own.
namespace no_adl {}

template <class T>
struct Constness {
    using Mutable = T;
    static constexpr bool is_const = false;
};

template <class T>
struct Constness<const T> {
    using Mutable = T;
    static constexpr bool is_const = true;
};

template <class T>
using Mutable = typename Constness<T>::Mutable;

template <class T>
constexpr bool is_writable = !Constness<T>::is_const;

template <class From, class To>
constexpr bool adds_const = false;

template <class T>
constexpr bool adds_const<T, const T> = true;

template <bool Condition>
struct Enabled {};

template <>
struct Enabled<true> {
    using Type = int;
};

/// As `template <..., EnableIf<condition> = 0>`, removes an overload unless the condition holds.
template <bool Condition>
using EnableIf = typename Enabled<Condition>::Type;

/// How a texture's texels are addressed.
enum class Shape { flat, volume, layered, cube };

constexpr int cube_faces = 6;

/// Returns handles[index] without indexing at run time, which would make the compiler copy a
/// kernel's arguments from constant to local memory.
template <int Count>
GLCU_HOST_DEVICE constexpr unsigned long long pick(const unsigned long long (&handles)[Count],
                                                   int index) {
    unsigned long long picked = handles[0];
    for (int i = 1; i < Count; ++i) picked = i == index ? handles[i] : picked;
    return picked;
}

/// Reinterprets the bytes of `from`, like std::bit_cast, but also in C++17 and for __half2.
template <class To, class From>
GLCU_HOST_DEVICE To same_bytes(const From& from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof(To));
    return to;
}

}  // namespace glcu::detail
