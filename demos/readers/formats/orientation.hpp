#pragma once

#include "readers/scan.hpp"

namespace demo::volume {

/// Converts LPS directions (left, posterior, superior) to the RAS directions of `Scan::axes`.
inline const glm::dmat3 from_lps{{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}};

/// Whether the three axes have usable lengths and are not coplanar.
bool spans_volume(const glm::dmat3& axes);

/// Sets the scan's axes. An unusable length or direction is replaced, and a notice is added.
void orient(Scan& scan, glm::dmat3 axes);

}  // namespace demo::volume
