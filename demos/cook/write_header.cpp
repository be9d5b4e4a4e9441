// A version of `cook header` for build systems. It writes to a file, and links neither OpenGL nor
// NVRTC.

#include "common/output_file.hpp"
#include "cook/manifest/code/code.hpp"

#include <fstream>
#include <iostream>

int main(int argc, char** argv) {
    try {
        if (argc != 3) throw std::runtime_error{"give a manifest and the header to write"};
        demo::check_output(argv[2], {argv[1]});
        const std::string text = demo::cook::generate_header(demo::cook::load_manifest(argv[1]));
        if (!(std::ofstream{argv[2], std::ios::binary} << text).flush()) {
            throw std::runtime_error{std::string{"cannot write "} + argv[2]};
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "glcu-cook-header: " << error.what() << '\n';
        return 2;
    }
}
