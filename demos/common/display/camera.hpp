#pragma once

#include "viewer/base/camera.hpp"

namespace demo {

using glcu::viewer::Camera;

}  // namespace demo
