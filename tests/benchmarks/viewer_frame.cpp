#include "benchmarks/viewer_frame.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "common/cuda.hpp"
#include "common/image.hpp"
#include "viewer/session/session.hpp"

namespace bench {

void check_viewer_picture(const std::vector<std::byte>& png, const std::string& name) {
    const demo::Image image =
        demo::decode_image({reinterpret_cast<const char*>(png.data()), png.size()}, name);
    if (const char* folder = std::getenv("GLCU_BENCH_PICTURES")) {
        demo::write_image(std::filesystem::path{folder} / (name + ".png"), image);
    }
    const auto bright = std::ranges::count_if(
        image.pixels, [](demo::Rgba p) { return std::max({p.r, p.g, p.b}) > 75; });
    Row::verify(bright > std::ssize(image.pixels) / 16, "the picture, which is dark");
}

void time_new_volumes(Row& row, const glcu::AnyPixels& volume,
                      const std::function<void()>& rewrite) {
    namespace viewer = glcu::viewer;
    constexpr viewer::Size size{1920, 1080 + viewer::Pane::heading_height + viewer::Legend::height};
    viewer::Session session{"glcu-bench", {size.width, size.height, glcu::WindowMode::none}};
    const auto frame = [&] {
        rewrite();
        demo::check(cudaStreamSynchronize(row.stream()), "write the volume");
        return on_host([&] {
            session.show(row.stream(), {viewer::Kind::volume, volume}, {.zoom = 1.5F});
            session.with_newest_frames([&](viewer::Stage& stage) {
                std::ignore = stage.workspace().draw_panes(stage.gl(), size, false);
            });
        });
    };
    row.report(
        {"ms a frame", 1e3 * row.time({{"show to picture", frame}}).front(), Bound::at_most, 4});

    std::vector<std::byte> png;
    session.with_newest_frames([&](viewer::Stage& stage) { png = stage.png(); });
    check_viewer_picture(png, "viewer-512");
}

}  // namespace bench
