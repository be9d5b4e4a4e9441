#pragma once

// The stand-in's modules. Whatever is loaded, a module has one kernel, scale(double, float), and a
// launch only records its arguments.

#include <string_view>
#include <vector>

namespace fake_cuda {

struct ScaleArguments {
    double value = 0;
    float factor = 0;

    bool operator==(const ScaleArguments&) const = default;
};

/// The arguments of each launch since the last call.
std::vector<ScaleArguments> take_launches();

/// The driver's module function of this name, or null.
void* module_entry_point(std::string_view symbol);

}  // namespace fake_cuda
