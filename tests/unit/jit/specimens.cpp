#include "unit/jit/specimens.hpp"

asm(".pushsection .rodata\n"
    "text_begin: .incbin \"" KERNELS_SOURCE
    "\"\ntext_end:\n"
    "fatbin_begin: .incbin \"" KERNELS_FATBIN
    "\"\nfatbin_end:\n"
    ".popsection");

extern "C" const char text_begin[], text_end[];
extern "C" const std::byte fatbin_begin[], fatbin_end[];

namespace glcu::test {

std::string kernels_text() { return {+text_begin, +text_end}; }

std::span<const std::byte> kernels_fatbin() { return {+fatbin_begin, +fatbin_end}; }

}  // namespace glcu::test
