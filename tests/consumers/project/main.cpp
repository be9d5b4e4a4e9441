#include <glcu/glcu.hpp>

#include <fstream>
#include <iostream>
#include <string>

// The build writes the version that CMake or pkg-config found to the file package_version.
bool macros_match_package() {
    const std::string macros = std::to_string(GLCU_VERSION_MAJOR) + '.' +
                               std::to_string(GLCU_VERSION_MINOR) + '.' +
                               std::to_string(GLCU_VERSION_PATCH);
    std::string package;
    std::ifstream{"package_version"} >> package;
    std::cout << "the macros say " << macros << ", and the package " << package << '\n';
    return macros == package;
}

// This program links no GL library and creates no context. It must still start, and glcu must
// report the missing context.
int main() {
    if (!macros_match_package()) return 1;
    try {
        const glcu::Buffer<float> buffer{1};
    } catch (const glcu::Error& error) {
        std::cout << error.what() << '\n';
        return error.reason() == glcu::Reason::no_gl_context ? 0 : 1;
    }
    std::cout << "a buffer was registered with no GL context\n";
    return 1;
}
