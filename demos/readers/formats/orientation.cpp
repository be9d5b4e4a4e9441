#include "readers/formats/orientation.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace demo::volume {
namespace {

bool is_usable(const glm::dvec3& step) {
    const double length = glm::length(step);
    return length > 1e-30 && length < 1e30;
}

}  // namespace

bool spans_volume(const glm::dmat3& axes) {
    glm::dmat3 directions{1.0};
    for (int axis = 0; axis < 3; ++axis) {
        if (!is_usable(axes[axis])) return false;
        directions[axis] = glm::normalize(axes[axis]);
    }
    return std::abs(glm::determinant(directions)) > 1e-6;
}

void orient(Scan& scan, glm::dmat3 axes) {
    glm::dmat3 upright{1.0};
    for (int axis = 0; axis < 3; ++axis) {
        if (!is_usable(axes[axis])) {
            axes[axis] = upright[axis];
            scan.notices.push_back(std::string{"the spacing along "} + "xyz"[axis] +
                                   " is unusable; taking 1");
        }
        upright[axis] *= glm::length(axes[axis]);
    }
    if (!spans_volume(axes)) {
        axes = upright;
        scan.notices.emplace_back("the axes lie in one plane; ignoring their directions");
    }
    scan.axes = axes;
}

}  // namespace demo::volume
