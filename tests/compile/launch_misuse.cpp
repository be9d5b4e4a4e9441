#include <vector>

#include <glcu/module.hpp>

void pass_values(const glcu::Kernel& kernel, glcu::Span<float> on_device,
                 [[maybe_unused]] const std::vector<float>& on_host) {
#ifdef LAUNCH_WITH_CONTAINER  // error: no matching.*launch
    kernel.launch({}, on_device, on_host);
#else
    kernel.launch({}, on_device, 1.0F);
#endif
}

void enter_a_device(glcu::Device device) {
#ifdef UNNAMED_SCOPE  // error: ContextScope.*nodiscard
    glcu::ContextScope{device};
#else
    const glcu::ContextScope scope{device};
#endif
}
