#pragma once

#include "readers/scan.hpp"

namespace demo::volume {

/// Turns directions towards the subject's left, back and top into those of `Scan::axes`.
inline const glm::dmat3 from_lps{{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}};

/// The three steps have usable lengths and do not lie in one plane.
bool spans_volume(const glm::dmat3& axes);

/// Sets the scan's axes. What is unusable about them is replaced, with a notice.
void orient(Scan& scan, glm::dmat3 axes);

}  // namespace demo::volume
