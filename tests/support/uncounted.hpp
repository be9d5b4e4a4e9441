#pragma once

namespace glcu::test {

/// While one of these exists, this thread's heap allocations are not counted against glcu. The fake
/// CUDA runtime uses it for its own allocations.
class Uncounted {
public:
    Uncounted() noexcept { ++depth(); }
    Uncounted(const Uncounted&) = delete;
    Uncounted& operator=(const Uncounted&) = delete;
    ~Uncounted() { --depth(); }

    static bool active() noexcept { return depth() > 0; }

private:
    static int& depth() noexcept {
        thread_local int value = 0;
        return value;
    }
};

}  // namespace glcu::test
