#pragma once

// The parts of glcu::viewer's splatter that this demo builds on.

#include "common/options.hpp"
#include "viewer/points/splat.hpp"

namespace demo::particles {

using View = glcu::viewer::SplatView;
using glcu::viewer::make_splat_view;
using glcu::viewer::point_under;
using glcu::viewer::splat_on_host;
using glcu::viewer::Splatter;
using glcu::viewer::SplatTexel;

}  // namespace demo::particles
