#pragma once

// Runs C++ code without Python's global interpreter lock (GIL), and hands back to Python whatever
// that code could not do by itself: exceptions, warnings and the release of references.

#include <nanobind/nanobind.h>

#include <functional>
#include <memory>
#include <optional>
#include <type_traits>

namespace glcu::python {

namespace nb = nanobind;

/// Turns glcu's errors into glcu.Error and its messages into warnings, and prepares for exit. Each
/// extension module calls it once.
void install_handlers();

/// Calls `work` without the GIL.
void run_without_gil(const std::function<void()>& work);

/// Drops a reference to memory or to an owner, which may wait for the device. If this thread holds
/// the GIL, it lets go of it meanwhile.
void drop_without_gil(std::shared_ptr<const void> reference);

/// Releases the references that C++ has finished with, and issues the messages as warnings.
void finish_call();

/// Calls run_without_gil() and then finish_call(). Returns the result of `work`.
template <class Work>
auto call(const Work& work) {
    using Result = decltype(work());
    if constexpr (std::is_void_v<Result>) {
        run_without_gil(std::cref(work));
        finish_call();
    } else {
        std::optional<Result> result;
        call([&] { result.emplace(work()); });
        return std::move(*result);
    }
}

/// A reference to `object` that any thread may drop. The next finish_call() then releases it.
std::shared_ptr<void> keep_alive(nb::handle object);

}  // namespace glcu::python
