#include "bindings/viewer.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "bindings/view.hpp"
#include "core/show.hpp"

namespace glcu::python {
namespace {

/// Python's reference to a viewer. The GIL guards it, and each call works on a copy, so the
/// interpreter may exit while a daemon thread is in a call.
class ViewerHandle {
public:
    ViewerHandle(const std::string& title, const ViewerOptions& options)
        : viewer_{std::make_shared<Viewer>(title, options)} {}
    ViewerHandle(ViewerHandle&&) = default;
    ~ViewerHandle() { destroy(); }

    /// Ends the viewer's thread, which must not run while the drivers shut down.
    void destroy() {
        std::shared_ptr<Viewer> last = std::move(viewer_);
        if (last) run_without_gil([&] { last.reset(); });
    }

    /// Calls `work` with the viewer, without the GIL.
    template <class Work>
    auto with(const Work& work) const {
        std::shared_ptr<Viewer> viewer = viewer_;
        if (!viewer) fail(Reason::moved_from, "the viewer has ended, because Python is exiting");
        return call([&] { return work(*std::shared_ptr{std::move(viewer)}); });
    }

private:
    std::shared_ptr<Viewer> viewer_;
};

ShowOptions show_options(std::string name, std::optional<std::array<double, 2>> range,
                         std::optional<int> colormap, std::optional<int> view,
                         std::optional<double> level, std::array<float, 3> spacing,
                         std::string orientation, std::optional<float> point_size,
                         std::optional<float> yaw, std::optional<float> pitch,
                         std::optional<float> zoom, bool force) {
    ShowOptions options{.name = std::move(name),
                        .level = level,
                        .spacing = {spacing[0], spacing[1], spacing[2]},
                        .orientation = std::move(orientation),
                        .point_size = point_size,
                        .yaw = yaw,
                        .pitch = pitch,
                        .zoom = zoom,
                        .force = force};
    if (range) options.range = ValueRange{(*range)[0], (*range)[1]};
    if (colormap) options.colors = static_cast<ColorMap>(*colormap);
    if (view) options.view = static_cast<VolumeView>(*view);
    return options;
}

void show_views(const ViewerHandle& handle, int kind, const View& first, std::string axes,
                const std::optional<View>& colors, std::string color_axes, bool flip,
                const ShowOptions& options) {
    Shown shown{static_cast<ShownAs>(kind), {first.held(), std::move(axes)}, std::nullopt, flip};
    if (colors) shown.colors = {colors->held(), std::move(color_axes)};
    handle.with([&](Viewer& viewer) { show(viewer, Shown{std::move(shown)}, options); });
}

}  // namespace

void bind_viewer(nb::module_& module) {
    const nb::class_<ShowOptions> options_class{module, "ShowOptions"};
    module.def("show_options", show_options);

    nb::class_<ViewerHandle>(module, "Viewer")
        .def_static("open",
                    [](const std::string& title, int width, int height, int window, double rate) {
                        const ViewerOptions options{width, height, static_cast<WindowMode>(window),
                                                    rate};
                        return call([&] { return ViewerHandle{title, options}; });
                    })
        .def("show", show_views)
        .def("remove",
             [](const ViewerHandle& handle, const std::string& name) {
                 handle.with([&](Viewer& viewer) { viewer.remove(name); });
             })
        .def("png",
             [](const ViewerHandle& handle) {
                 const auto png = handle.with([](Viewer& viewer) { return viewer.png(); });
                 return nb::bytes{png.data(), png.size()};
             })
        .def("statistics",
             [](const ViewerHandle& handle, const std::string& name) {
                 const ArrayStatistics found =
                     handle.with([&](Viewer& viewer) { return viewer.statistics(name); });
                 return nb::make_tuple(
                     found.frame, found.min, found.max, found.nans, found.infinities,
                     nb::make_tuple(found.range.low, found.range.high), found.histogram);
             })
        .def("status",
             [](const ViewerHandle& handle) {
                 const ViewerStatus found =
                     handle.with([](Viewer& viewer) { return viewer.status(); });
                 return nb::make_tuple(found.window_updates, found.renders, found.paused,
                                       found.readout);
             })
        .def("set_paused",
             [](const ViewerHandle& handle, bool paused) {
                 handle.with([&](Viewer& viewer) { viewer.set_paused(paused); });
             })
        .def("wait_for",
             [](const ViewerHandle& handle, double seconds) {
                 return handle.with([&](Viewer& viewer) { return viewer.wait_for(seconds); });
             })
        .def(
            "close",
            [](const ViewerHandle& handle) { handle.with([](Viewer& viewer) { viewer.close(); }); })
        .def("destroy", &ViewerHandle::destroy);
}

}  // namespace glcu::python
