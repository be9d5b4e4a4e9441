#pragma once

// The parts of glcu::viewer's ray marcher that this demo builds on.

#include "common/display/camera.hpp"
#include "common/options.hpp"
#include "viewer/volume/appearance.hpp"
#include "viewer/volume/framing.hpp"
#include "viewer/volume/march_kernel.hpp"
#include "viewer/volume/scene_setup.hpp"

namespace demo::volume {

namespace glsl = glcu::viewer::glsl;

using View = glcu::VolumeView;
using glcu::ColorMap;
using glcu::viewer::Appearance;
using glcu::viewer::Clip;
using glcu::viewer::clip_names;
using glcu::viewer::color_map_names;
using glcu::viewer::colors_of;
using glcu::viewer::frame_scene;
using glcu::viewer::Framing;
using glcu::viewer::make_table;
using glcu::viewer::march;
using glcu::viewer::name_of;
using glcu::viewer::Names;
using glcu::viewer::Preset;
using glcu::viewer::preset_names;
using glcu::viewer::Samplers;
using glcu::viewer::Scene;
using glcu::viewer::TransferTable;
using glcu::viewer::view_names;

}  // namespace demo::volume
