#pragma once

#include <stdexcept>

namespace demo {

/// A file or an option cannot be used. The program ends with exit code 2.
class BadInput : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The machine has no suitable GPU or OpenGL. The program ends with exit code 3.
class Unavailable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace demo
