#pragma once

#include "common/cuda.hpp"
#include "cook/host/program/session.hpp"
#include "support/checks.hpp"
#include "support/interop_test.hpp"
#include "unit/common/scratch_folder.hpp"
#include "unit/cook_host/fixtures.hpp"

namespace demo::cook::test {

class Cook : public glcu::test::InteropTest {
protected:
    [[nodiscard]] Gpu gpu(glcu::Route route = glcu::Route::direct) const {
        return {0, stream(), route};
    }

    /// All tests share one compiler and its cache, so each example is compiled only once.
    static Compiler& compiler() {
        static const demo::test::ScratchFolder folder;
        static Compiler shared{glcu::Device{0}.compute_capability(), CodeCache{folder / "cache"}};
        return shared;
    }

    /// Each of `operators` is an example's name, or the absolute path of a manifest without .json.
    [[nodiscard]] Session start(const std::vector<std::string>& operators,
                                const std::vector<std::string>& settings = {},
                                std::vector<Source> sources = {},
                                glcu::Route route = glcu::Route::direct) const {
        std::vector<Manifest> manifests;
        std::vector<OperatorFactory> factories;
        for (const std::string& name : operators) {
            manifests.push_back(example_manifest(name));
            factories.emplace_back(manifests.back(), compiler());
        }
        return {gpu(route), configure_chain(std::move(manifests), std::move(sources), settings),
                std::move(factories)};
    }

    static std::vector<std::uint64_t> cooks(Session& session) {
        std::vector<std::uint64_t> counts;
        for (const Stage& stage : session.chain().stages()) counts.push_back(stage.cooks());
        return counts;
    }
};

}  // namespace demo::cook::test
