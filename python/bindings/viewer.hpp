#pragma once

#include "bindings/calls.hpp"

namespace glcu::python {

/// Adds Viewer and ShowOptions to the module.
void bind_viewer(nb::module_& module);

}  // namespace glcu::python
