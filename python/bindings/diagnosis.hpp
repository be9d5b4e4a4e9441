#pragma once

#include "bindings/calls.hpp"

namespace glcu::python {

/// Runs glcu::diagnose(), and returns the fields of Python's glcu.Diagnosis.
nb::dict diagnosis_fields();

}  // namespace glcu::python
