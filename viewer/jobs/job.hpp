#pragma once

#include "viewer/jobs/frame_jobs.hpp"
#include "viewer/jobs/image_jobs.hpp"
#include "viewer/jobs/measure_jobs.hpp"
#include "viewer/jobs/point_jobs.hpp"
#include "viewer/jobs/volume_jobs.hpp"

#include <variant>

namespace glcu::viewer {

using Job =
    std::variant<BeginCopy, CopyArray, EndCopy, TakeFrame, FindExtremes, CountBins, ReadPixel,
                 PreparePoints, PickPoint, MarkSlabs, MarkCells, SpreadDistances, PickVoxel>;

}  // namespace glcu::viewer
