#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

namespace glcu::detail {

/// A small std::function for one argument, whose copies share the callable. It spares every user of
/// glcu the time that <functional> takes to compile.
template <class Result, class Argument>
class Callback {
public:
    Callback() = default;
    Callback(std::nullptr_t) {}

    template <class Callable,
              std::enable_if_t<!std::is_same_v<Callable, Callback> &&
                                   std::is_invocable_r_v<Result, Callable&, Argument>,
                               int> = 0>
    Callback(Callable callable) {
        // A null function pointer or an empty std::function gives an empty Callback. A lambda with
        // no captures also converts to bool, but is never null.
        if constexpr (std::is_constructible_v<bool, Callable&> && !std::is_empty_v<Callable>) {
            if (!callable) return;
        }
        target_ = std::make_unique<Callable>(std::move(callable));
        call_ = [](void* target, Argument argument) {
            return static_cast<Result>((*static_cast<Callable*>(target))(argument));
        };
    }

    explicit operator bool() const noexcept { return call_ != nullptr; }
    Result operator()(Argument argument) const { return call_(target_.get(), argument); }

private:
    std::shared_ptr<void> target_;
    Result (*call_)(void*, Argument) = nullptr;
};

}  // namespace glcu::detail
