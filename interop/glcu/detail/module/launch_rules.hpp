#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "glcu/launch.hpp"

namespace glcu::detail {

/// The arguments and limits of one kernel on its device. The checks make no CUDA call, and allocate
/// only when they throw.
struct LaunchRules {
    std::string name;
    std::vector<Parameter> parameters;
    dim3 max_grid;
    dim3 max_block;
    unsigned device_threads = 0;  ///< The device's limit on threads in a block.
    unsigned kernel_threads =
        0;  ///< The kernel's limit, which registers or launch bounds may lower.
    size_t max_shared_bytes = 0;
    bool knows_parameters = true;  ///< If the driver cannot list them, any arguments are accepted.

    [[nodiscard]] size_t packed_bytes() const {
        return parameters.empty() ? 0
                                  : parameters.back().offset_bytes + parameters.back().size_bytes;
    }

    void check_sizes(HostSpan<const size_t> sizes) const {
        if (!knows_parameters) return;
        check_count(sizes.size());
        for (size_t i = 0; i < sizes.size(); ++i) check_size(i, sizes[i]);
    }

    void check_layout(HostSpan<const Parameter> layout) const {
        if (!knows_parameters) return;
        check_count(layout.size());
        for (size_t i = 0; i < layout.size(); ++i) {
            check_size(i, layout[i].size_bytes);
            if (layout[i].offset_bytes == parameters[i].offset_bytes) continue;
            refuse(Reason::argument_mismatch,
                   {argument(i), " is at offset ", layout[i].offset_bytes,
                    ", but the kernel reads it at ", parameters[i].offset_bytes,
                    "; add it with the alignment of the kernel's type"});
        }
    }

    /// Allows for the padding at the end of a struct that holds the arguments.
    void check_packed(size_t bytes) const {
        if (!knows_parameters) return;
        constexpr size_t widest_alignment = 16;
        const size_t padded = (packed_bytes() + widest_alignment - 1) & ~(widest_alignment - 1);
        if (bytes >= packed_bytes() && bytes <= padded) return;
        refuse(Reason::argument_mismatch,
               {"the packed arguments have ", bytes, " bytes, but the kernel takes ",
                packed_bytes(), "; lay them out as Kernel::parameters() says"});
    }

    void check_config(const LaunchConfig& config) const {
        const dim3 block = config.block;
        check_within("grid", config.grid, max_grid);
        check_within("block", block, max_block);
        const std::uint64_t threads = std::uint64_t{block.x} * block.y * block.z;
        if (threads == 0) {
            refuse(Reason::launch_limit, {"a block of ", text(block), " has no thread"});
        }
        if (threads > kernel_threads) {
            refuse(Reason::launch_limit,
                   {"a block of ", text(block), " has ", threads, " threads, but ",
                    kernel_threads < device_threads ? "its registers or __launch_bounds__ allow "
                                                    : "the device allows ",
                    kernel_threads});
        }
        if (config.shared_bytes > max_shared_bytes) {
            refuse(Reason::launch_limit,
                   {config.shared_bytes, " bytes of dynamic shared memory are more than the ",
                    max_shared_bytes, " that the device has for it"});
        }
    }

private:
    [[noreturn]] void refuse(Reason reason, const Text& cause) const {
        fail(reason, {"cannot launch ", name, ": ", cause});
    }

    static Text text(dim3 size) { return {size.x, "x", size.y, "x", size.z}; }

    [[nodiscard]] Text argument(size_t index) const {
        return {"argument ", index + 1, " of ", parameters.size()};
    }

    void check_count(size_t count) const {
        if (count == parameters.size()) return;
        refuse(Reason::argument_mismatch,
               {"it takes ", parameters.size(), parameters.size() == 1 ? " argument" : " arguments",
                ", but was given ", count});
    }

    void check_size(size_t index, size_t size) const {
        if (size == parameters[index].size_bytes) return;
        refuse(Reason::argument_mismatch,
               {argument(index), " has ", size, " bytes, but the kernel takes ",
                parameters[index].size_bytes, "; pass exactly the kernel's type"});
    }

    void check_within(const char* what, dim3 size, dim3 most) const {
        if (size.x <= most.x && size.y <= most.y && size.z <= most.z) return;
        refuse(Reason::launch_limit,
               {"a ", what, " of ", text(size), " exceeds the device's limit of ", text(most)});
    }
};

}  // namespace glcu::detail
