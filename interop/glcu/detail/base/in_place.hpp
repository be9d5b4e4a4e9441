#pragma once

#include <new>

#include "glcu/detail/base/config.hpp"
#include "glcu/detail/base/non_movable.hpp"

namespace glcu::detail {

/// Holds a T that is constructed later, or never. It is std::optional for types that cannot be
/// moved, and is much quicker to instantiate, a cost that every file that includes glcu pays.
template <class T>
class InPlace : NonMovable {
public:
    InPlace() = default;
    ~InPlace() { reset(); }

    template <class... Arguments>
    T& emplace(Arguments&&... arguments) {
        reset();
        value_ = ::new (static_cast<void*>(bytes_)) T(static_cast<Arguments&&>(arguments)...);
        return *value_;
    }

    void reset() noexcept {
        if (value_ != nullptr) value_->~T();
        value_ = nullptr;
    }

    explicit operator bool() const noexcept { return value_ != nullptr; }
    T* operator->() const noexcept { return value_; }

private:
    alignas(T) unsigned char bytes_[sizeof(T)];
    T* value_ = nullptr;
};

}  // namespace glcu::detail
