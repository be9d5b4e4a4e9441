#pragma once

#include "unit/common/process.hpp"
#include "unit/volume/phantom.hpp"

#include <gtest/gtest.h>

#include <string>

namespace demo::volume::test {

/// The mean difference, on a scale of 0 to 255, within which all renderers must agree.
inline constexpr double tolerance = 0.5;

/// Expects `renderer` to match `reference` for every appearance, and to draw exactly the same
/// picture without skipping.
inline void expect_agreement(Volume& volume, const Canvas& canvas, Renderer& renderer,
                             Renderer& reference) {
    for (int index = 0; const Appearance& appearance : every_appearance(volume)) {
        SCOPED_TRACE("look " + std::to_string(index++));
        Scene scene = volume.prepare(appearance, oblique(canvas));
        const Image picture = draw(renderer, scene, canvas);
        EXPECT_GT(demo::test::find_subject(picture).share, 0.02);
        EXPECT_LT(demo::test::difference(picture, draw(reference, scene, canvas)), tolerance);
        scene.cell = 0.0F;
        EXPECT_EQ(demo::test::difference(picture, draw(renderer, scene, canvas)), 0.0);
    }
}

}  // namespace demo::volume::test
