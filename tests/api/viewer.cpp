// The viewer.

#include <glcu/viewer.hpp>

#include "gives.hpp"

namespace api {

static_assert(move_only<glcu::Viewer>);
static_assert(numbered_in_order(glcu::ColorMap::tissue, glcu::ColorMap::bone, glcu::ColorMap::ember,
                                glcu::ColorMap::ocean, glcu::ColorMap::spectrum,
                                glcu::ColorMap::diverging, glcu::ColorMap::grey));
static_assert(numbered_in_order(glcu::VolumeView::emission, glcu::VolumeView::maximum,
                                glcu::VolumeView::isosurface, glcu::VolumeView::slices));
static_assert(numbered_in_order(glcu::WindowMode::automatic, glcu::WindowMode::required,
                                glcu::WindowMode::none));
static_assert(glcu::Reason::no_display > glcu::Reason::host_pointer);
static_assert(glcu::Reason::unwritable_file > glcu::Reason::no_display);

void show_arrays(cudaStream_t stream, const float* field, float4* points, unsigned char* bytes) {
    glcu::Viewer plain;
    plain.show_image(stream, glcu::planar(bytes, {64, 48, 10}, 3).flipped());
    plain.show_volume(stream, glcu::interleaved(field, {32, 32, 32}, 1));
    plain.show_points(stream, glcu::interleaved(&points->x, {100, 1, 1}, 4));
    plain.show_points(stream, glcu::interleaved(&points->x, {100, 1, 1}, 4), {.name = "cloud"});
    plain.remove("cloud");

    const glcu::ViewerOptions window{
        .width = 640, .height = 480, .window = glcu::WindowMode::none, .frame_rate = 30.0};
    const glcu::ShowOptions options{.name = "heat",
                                    .range = glcu::ValueRange{.low = 0.0, .high = 2.0},
                                    .colors = glcu::ColorMap::ember,
                                    .view = glcu::VolumeView::slices,
                                    .level = 0.5,
                                    .spacing = {1.0F, 1.0F, 2.0F},
                                    .orientation = "RAS",
                                    .point_size = 0.01F,
                                    .yaw = 30.0F,
                                    .pitch = 10.0F,
                                    .zoom = 2.0F,
                                    .force = true};
    glcu::Viewer viewer{"title", window};
    viewer.show_image(stream, glcu::interleaved(field, {32, 32, 1}, 1), options);
    viewer.show_volume(stream, glcu::interleaved(field, {32, 32, 32}, 1), options);
    viewer.show_points(stream, glcu::interleaved(&points->x, {100, 1, 1}, 4),
                       glcu::interleaved(field, {100, 1, 1}, 1), options);
}

void query_viewer(glcu::Viewer& viewer) {
    gives<std::vector<std::byte>>(viewer.png());
    viewer.save_png("heat.png");

    gives<glcu::ArrayStatistics>(viewer.statistics());
    const glcu::ArrayStatistics found = viewer.statistics("heat");
    gives<std::uint64_t>(found.frame + found.nans + found.infinities);
    gives<double>(found.max - found.min);
    gives<glcu::ValueRange>(found.range);
    gives<std::vector<std::uint64_t>>(found.histogram);

    viewer.set_paused(true);
    const glcu::ViewerStatus status = viewer.status();
    gives<std::uint64_t>(status.window_updates + status.renders);
    gives<bool>(status.paused);
    gives<std::string>(status.readout);

    gives<bool>(viewer.is_open());
    gives<bool>(viewer.wait_for(0.1));
    viewer.close();
    viewer.wait();
}

}  // namespace api
