// Compiled as C++17, and linked into a program whose other files are C++20.

#include "unit/library/cxx17_side.hpp"

#include <array>
#include <string>

#include <glcu/jit.hpp>
#include <glcu/module.hpp>
#include <glcu/worker.hpp>

namespace glcu::test {
namespace {

template <class Version>
constexpr bool is_ordered() {
    constexpr Version older{8, 9};
    constexpr Version newer{9, 0};
    constexpr Version same{9, 0};
    constexpr Version newest{9, 1};
    return older < newer && newer < newest && newest > older && older <= newer && newer <= same &&
           newest >= newer && newer >= same && older != newer && newer != newest && newer == same &&
           !(newer < older) && !(newer < same) && !(older >= newer);
}
static_assert(is_ordered<ComputeCapability>() && is_ordered<JitVersion>());
static_assert(Parameter{4, 8} == Parameter{4, 8} && Parameter{4, 8} != Parameter{4, 4});
static_assert(KernelArgument<Span<int>> && !KernelArgument<std::string> && !KernelArgument<int[2]>);

// Containers convert to the stand-in for std::span only if their elements match.
static_assert(std::is_constructible_v<Module, std::vector<std::byte>> &&
              std::is_constructible_v<Module, const std::array<std::byte, 4>&> &&
              !std::is_constructible_v<Module, std::vector<int>> &&
              !std::is_constructible_v<Module, const char*>);

}  // namespace

long standard_of_cxx17_side() { return __cplusplus; }

std::vector<Parameter> append_in_cxx17(ArgumentBlock& block) {
    const std::byte three[3]{};
    block.add(1.0).add_bytes(three, 1).add_bytes(std::vector<std::byte>(4), 4);
    return {block.layout().begin(), block.layout().end()};
}

std::vector<size_t> class_sizes_in_cxx17() {
    return {sizeof(ArgumentBlock), sizeof(Module), sizeof(Kernel),
            sizeof(JitOptions),    sizeof(Worker), sizeof(ContextScope)};
}

}  // namespace glcu::test
