#include "cook/host/loading/kernel_operator.hpp"

#include "common/cuda.hpp"
#include "common/errors.hpp"
#include "cook/host/chain/sizes.hpp"
#include "cook/manifest/code/layout.hpp"

#include <glcu/module.hpp>

#include <algorithm>
#include <utility>

namespace demo::cook {
namespace {

class KernelOperator final : public Operator {
public:
    KernelOperator(glcu::Kernel kernel, Launch launch)
        : kernel_{std::move(kernel)}, launch_{std::move(launch)} {}

    Traits traits() const override { return {}; }

    void execute(const Call& call) override {
        launch(blocks_for(call.threads, launch_), call.abi.stream, call.arguments);
    }

    void launch(dim3 grid, cudaStream_t stream, std::span<const std::byte> arguments) const {
        const auto [x, y, z] = launch_.block;
        kernel_.launch_packed({.grid = grid,
                               .block = {x, y, z},
                               .shared_bytes = launch_.shared_bytes,
                               .stream = stream},
                              arguments);
    }

private:
    glcu::Kernel kernel_;
    Launch launch_;
};

std::optional<std::uint64_t> stamp_of(const glcu::Module& code) {
    try {
        const auto global = code.global<std::uint64_t>(module_stamp_name);
        std::uint64_t stamp = 0;
        check(cudaMemcpy(&stamp, global.data(), sizeof stamp, cudaMemcpyDeviceToHost),
              "read the stamp of " + code.name());
        return stamp;
    } catch (const glcu::Error& error) {
        if (error.reason() != glcu::Reason::unknown_symbol) throw;
        return std::nullopt;
    }
}

bool is_caused_by_the_code(glcu::Reason reason) {
    return reason == glcu::Reason::invalid_image || reason == glcu::Reason::unknown_symbol ||
           reason == glcu::Reason::size_mismatch || reason == glcu::Reason::launch_limit ||
           reason == glcu::Reason::wrong_architecture;
}

}  // namespace

std::unique_ptr<Operator> load_kernel(const Manifest& manifest, const std::filesystem::path& file,
                                      std::string_view image) try {
    const glcu::Module code{std::as_bytes(std::span{image}), file.string()};
    const Layout layout = layout_of(manifest);
    if (stamp_of(code).value_or(layout.stamp) != layout.stamp) {
        throw stamp_mismatch(manifest, file);
    }

    glcu::Kernel kernel = code.kernel(manifest.launch.kernel);
    const std::array<glcu::Parameter, 2> expected{
        {{0, layout.inputs.size}, {layout.inputs.size, layout.outputs.size}}};
    if (!std::ranges::equal(kernel.parameters(), expected)) {
        throw BadInput{file.string() + ": the kernel " + kernel.name() +
                       " must take (Inputs, Outputs) by value, which for " +
                       manifest.file.string() + " have " + std::to_string(layout.inputs.size) +
                       " and " + std::to_string(layout.outputs.size) + " bytes"};
    }

    auto loaded = std::make_unique<KernelOperator>(std::move(kernel), manifest.launch);
    // Launching an empty grid validates the block size and shared memory without running anything.
    loaded->launch({0, 1, 1}, nullptr,
                   std::vector<std::byte>(layout.inputs.size + layout.outputs.size));
    return loaded;
} catch (const glcu::Error& error) {
    if (is_caused_by_the_code(error.reason())) throw BadInput{error.what()};
    throw;
}

}  // namespace demo::cook
