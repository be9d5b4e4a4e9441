// Measures cook's host time for each operator of a chain, against a bare launch of the same kernel.
// The time covers planning, preparing the arguments and, for images, a share of the frame's map.

#include <string>

#include <glcu/module.hpp>

#include "benchmarks/comparison.hpp"
#include "benchmarks/rows.hpp"
#include "common/cuda.hpp"
#include "cook/host/chain/chain.hpp"
#include "cook/host/loading/operator_factory.hpp"
#include "unit/common/scratch_folder.hpp"
#include "unit/cook_host/fixtures.hpp"

namespace bench {
namespace {

namespace cook = demo::cook;

constexpr int operators = 16;
constexpr std::size_t elements = 64;

struct Work {
    std::string name;
    std::string attribute;
    std::string statement;  ///< Adds `in.step` to element x.
};

cook::Manifest write_operator(const demo::test::ScratchFolder& folder, const Work& work) {
    folder.write("add.cu", R"(#include "attributes.h"
        extern "C" __global__ void cook(Inputs in, Outputs out) {
            const int3 p = glcu::op::thread_position();
            const int x = p.x;
            if (in.step != 0 && p.y == 0 && x < )" +
                               std::to_string(elements) + ") " + work.statement + ";\n}\n");
    const std::string data = R"("data": {)" + work.attribute + "}";
    return cook::parse_manifest(
        cook::test::manifest_text(R"("inputs": {"step": {"type": "float", "default": 1}, )" + data +
                                  R"(}, "outputs": {)" + data + "}"),
        folder / "add.json");
}

void measure(Row& row, const Work& work) {
    const demo::test::ScratchFolder folder;
    cook::Compiler compiler{glcu::Device::current().compute_capability(),
                            cook::CodeCache{folder / "cache"}};
    const cook::OperatorFactory factory{write_operator(folder, work), compiler};
    const cook::Manifest& manifest = factory.manifest();
    const cook::Gpu gpu{glcu::Device::current().ordinal(), row.stream()};
    cook::Chain chain{gpu};
    for (int i = 0; i < operators; ++i) chain.append(manifest, factory.instantiate(gpu));
    cook::Stage& first = chain.stages().front();
    first.input(1).set(cook::test::value_of(std::vector<float>(elements), {elements, 1, 1}));

    const std::string image = compiler.image_of(manifest, factory.code());
    const glcu::Kernel kernel = glcu::Module{std::as_bytes(std::span{image})}.kernel("cook");
    const cook::Layout layout = cook::layout_of(manifest);
    const std::vector<std::byte> zeros(layout.inputs.size + layout.outputs.size);

    const auto each = [&](const std::function<void()>& frame) {
        demo::check(cudaStreamSynchronize(gpu.stream), "finish the last frame");
        return on_host(frame) / operators;
    };
    const auto cook_all = [&] {
        first.mark_dirty();
        chain.cook({}, {1, 1, 1});
    };
    const auto launch_all = [&] {
        for (int i = 0; i < operators; ++i) {
            kernel.launch_packed({.grid = 1, .block = 256, .stream = gpu.stream}, zeros);
        }
    };
    const std::vector<double> seconds = row.time(
        {{"cook", [&] { return each(cook_all); }}, {"launch", [&] { return each(launch_all); }}});

    cook::Stage& last = chain.stages().back();
    Row::verify(last.cooks() == first.cooks() && cook::test::elements_of<float>(last.output(0)) ==
                                                     std::vector<float>(elements, operators),
                "the last operator's output");
    row.report({"us an operator", 1e6 * seconds[0], Bound::at_most, 10});
}

}  // namespace

void add_cook_rows() {
    for (const Work& work : {Work{"arrays", R"("type": "float[]", "memoryType": "cuda")",
                                  "out.data[x] = in.data[x] + in.step"},
                             Work{"images", R"("type": "image", "order": "r")",
                                  "out.data.write(x, 0, in.data.read(x, 0) + in.step)"}}) {
        add_row("cook/" + work.name, 200, [work](Row& row) { measure(row, work); });
    }
}

}  // namespace bench
