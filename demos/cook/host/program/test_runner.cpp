#include "cook/host/program/test_runner.hpp"

#include "common/cuda.hpp"
#include "cook/host/chain/chain.hpp"

namespace demo::cook {
namespace {

GlcuSize canvas_size_for(const Manifest& manifest, const Test& test) {
    for (const auto& [index, expected] : test.outputs) {
        const Attribute& output = manifest.outputs[index];
        if (output.type.kind == Kind::image && !output.size.fixed) return expected.size;
    }
    return {64, 64, 1};
}

}  // namespace

std::vector<std::string> run_test(const Gpu& gpu, const OperatorFactory& factory,
                                  const Test& test) {
    const Manifest& manifest = factory.manifest();
    Chain chain{gpu};
    Stage& stage = chain.append(manifest, factory.instantiate(gpu));
    for (const auto& [index, value] : test.inputs) stage.input(index).set(value);

    constexpr double rate = 60.0;
    for (int cook = 0; cook < test.cooks; ++cook) {
        stage.mark_dirty();
        chain.cook({test.seconds + (cook / rate), 1.0 / rate, cook},
                   canvas_size_for(manifest, test));
    }
    check(cudaStreamSynchronize(gpu.stream), "run " + manifest.name);

    std::vector<std::string> failures;
    for (const auto& [index, expected] : test.outputs) {
        const Attribute& output = manifest.outputs[index];
        const Value& actual = stage.output(index).fetch();
        if (const auto failure = mismatch(output.type, actual, expected, test.tolerance)) {
            failures.push_back("output '" + output.name + "': " + *failure);
        }
    }
    return failures;
}

}  // namespace demo::cook
