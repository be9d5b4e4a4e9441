// Choosing the EGL device for a CUDA device.

#include <glcu/egl_device.hpp>

#include "gives.hpp"

namespace api {

static_assert(glcu::Reason::no_egl_device > glcu::Reason::launch_limit);
// EGL's functions take a device as void*.
static_assert(std::is_convertible_v<glcu::EglDevice, void*>);

void use_egl_device() {
    gives<glcu::EglDevice>(glcu::egl_device(0));
    gives<int>(glcu::egl_device_index(0));
}

}  // namespace api
