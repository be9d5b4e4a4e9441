#pragma once

#include <glcu/detail/base/text.hpp>

#include <dlfcn.h>

namespace glcu::viewer {

/// A system library that is opened when it is first needed, so that a program which links the
/// viewer still starts on a machine without it. Like any GL library, it is never unloaded.
class SharedLibrary {
public:
    /// Throws `reason`, naming Debian's `package`, if the library is missing.
    SharedLibrary(const char* file, const char* package, Reason reason)
        : handle_{dlopen(file, RTLD_LAZY | RTLD_LOCAL)}, file_{file}, reason_{reason} {
        if (handle_ == nullptr) detail::fail(reason, {file, " is missing; install ", package});
    }

    template <class Pointer>
    [[nodiscard]] Pointer find(const char* name) const {
        void* const address = dlsym(handle_, name);
        if (address == nullptr) detail::fail(reason_, {file_, " has no ", name});
        return reinterpret_cast<Pointer>(address);
    }

private:
    void* handle_;
    const char* file_;
    Reason reason_;
};

}  // namespace glcu::viewer

/// Declares a member that points to the function of the same name in `library`.
#define GLCU_IMPORT(library, name) \
    decltype(&::name) const name = (library).find<decltype(&::name)>(#name)
