#include <glcu/glcu.hpp>

#include <iostream>

// Links no GL library and makes no context, so the library must start and then name what it lacks.
int main() {
    try {
        const glcu::Buffer<float> buffer{1};
    } catch (const glcu::Error& error) {
        std::cout << error.what() << '\n';
        return error.reason() == glcu::Reason::no_gl_context ? 0 : 1;
    }
    std::cout << "a buffer was registered with no GL context\n";
    return 1;
}
