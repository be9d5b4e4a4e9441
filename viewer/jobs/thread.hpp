#pragma once

// A job is a function object that runs on the GPU or on the CPU. Its `items()` says how many
// threads it can use, and each thread calls it once. This header has what jobs need to cooperate.

#include <glcu/detail/base/config.hpp>

namespace glcu::viewer {

using Word = unsigned long long;

/// One of the threads that share a job. On the GPU they are always whole warps.
struct Thread {
    unsigned index = 0;
    unsigned count = 1;

    /// Calls `f` for this thread's share of the numbers below `items`, which is at most 2^31.
    template <class Function>
    GLCU_HOST_DEVICE void for_each(unsigned items, Function f) const {
        for (unsigned item = index; item < items; item += count) f(item);
    }
};

// Every thread of a job must call the next two. A warp combines its values first, so that only one
// of its threads needs an atomic. On the CPU one thread runs the whole job.

GLCU_HOST_DEVICE inline void combine_max(Word& total, Word value) {
#if defined(__CUDA_ARCH__)
    for (int lane = 16; lane > 0; lane /= 2) value = max(value, __shfl_xor_sync(~0U, value, lane));
    if (threadIdx.x % 32 == 0 && value > __ldcg(&total)) atomicMax(&total, value);
#else
    if (value > total) total = value;
#endif
}

GLCU_HOST_DEVICE inline void combine_sum(Word& total, Word value) {
#if defined(__CUDA_ARCH__)
    for (int lane = 16; lane > 0; lane /= 2) value += __shfl_xor_sync(~0U, value, lane);
    if (threadIdx.x % 32 == 0 && value > 0) atomicAdd(&total, value);
#else
    total += value;
#endif
}

GLCU_HOST_DEVICE inline void add_to(unsigned& total, unsigned value) {
#if defined(__CUDA_ARCH__)
    atomicAdd(&total, value);
#else
    total += value;
#endif
}

// The rest orders memory between jobs on different streams, and between jobs and the host.

template <class T>
GLCU_HOST_DEVICE T load_acquire(const T& word) {
#if defined(__CUDA_ARCH__)
    return *static_cast<const volatile T*>(&word);
#else
    return __atomic_load_n(&word, __ATOMIC_ACQUIRE);
#endif
}

GLCU_HOST_DEVICE inline void store_release(Word& word, Word value) {
#if defined(__CUDA_ARCH__)
    __threadfence_system();
    *static_cast<volatile Word*>(&word) = value;
#else
    __atomic_store_n(&word, value, __ATOMIC_RELEASE);
#endif
}

GLCU_HOST_DEVICE inline unsigned swap_word(unsigned& word, unsigned value) {
#if defined(__CUDA_ARCH__)
    __threadfence();
    const unsigned old = atomicExch(&word, value);
    __threadfence();
    return old;
#else
    return __atomic_exchange_n(&word, value, __ATOMIC_ACQ_REL);
#endif
}

}  // namespace glcu::viewer
