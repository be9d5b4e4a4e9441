#pragma once

#include "unit/common/process.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>

namespace demo::test {

/// Runs glcu-particles in a folder of its own.
class ParticlesProgram {
public:
    /// `launcher` goes before the program's name in each command.
    explicit ParticlesProgram(std::string launcher = "") : launcher_{std::move(launcher)} {}

    Outcome run(const std::string& arguments) const {
        return run_in(folder, launcher_ + " glcu-particles " + arguments);
    }

    /// Expects success, and keeps what was printed in `output`.
    Image picture(const std::string& arguments) {
        const Outcome outcome = run(arguments + " --output out.png");
        EXPECT_EQ(outcome.exit_code, 0) << arguments << '\n' << outcome.output << outcome.errors;
        output = outcome.output + outcome.errors;
        return read_image(folder / "out.png");
    }

    /// The number after `label` in the output of the last picture.
    double figure(const std::string& label) const {
        return std::stod(output.substr(output.find(label)).substr(label.size()));
    }

    ScratchFolder folder;
    std::string output;

private:
    std::string launcher_;
};

/// Measures only the particles, which are the only saturated colours in a picture.
inline Subject find_particles(Image image) {
    for (Rgba& pixel : image.pixels) {
        const auto [least, most] = std::minmax({pixel.r, pixel.g, pixel.b});
        if (most - least < 60) pixel = {};
    }
    return find_subject(image);
}

}  // namespace demo::test
