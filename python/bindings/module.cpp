// The extension module glcu._core. Only the package's Python code calls it; _core.pyi has the
// types.

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <glcu/egl_device.hpp>
#include <glcu/version.hpp>

#include "bindings/diagnosis.hpp"
#include "bindings/dlpack.hpp"
#include "bindings/view.hpp"
#include "bindings/viewer.hpp"
#include "core/buffers.hpp"
#include "core/images.hpp"

namespace glcu::python {
namespace {

using StreamHandle = std::uintptr_t;

/// Python's reference to an owner. The GIL guards it, and each call works on a copy, so one thread
/// may close it while another is using it.
class OwnerHandle {
public:
    explicit OwnerHandle(OwnerPointer owner) : owner_{std::move(owner)}, label_{owner_->label} {}
    OwnerHandle(OwnerHandle&&) = default;
    ~OwnerHandle() { close(); }

    void close() { drop_without_gil(std::move(owner_)); }

    [[nodiscard]] bool is_closed() const { return !owner_; }

    [[nodiscard]] OwnerPointer get() const {
        if (!owner_) fail(Reason::moved_from, {"the glcu object of ", label_, " has been closed"});
        return owner_;
    }

    /// Calls `work` with the owner, without the GIL.
    template <class Work>
    auto with(const Work& work) const {
        OwnerPointer owner = get();
        return call([&] { return work(OwnerPointer{std::move(owner)}); });
    }

    /// The same with an array too.
    template <class Work>
    void with(const View& view, const Work& work) const {
        ArrayView array = view.held();
        with([&](const OwnerPointer& owner) { work(owner, ArrayView{std::move(array)}); });
    }

private:
    OwnerPointer owner_;
    Text label_;
};

/// Python's reference to a result.
class ArrayHandle {
public:
    explicit ArrayHandle(DeviceArray array)
        : array_{std::make_shared<const DeviceArray>(std::move(array))} {}
    ArrayHandle(ArrayHandle&&) = default;
    ~ArrayHandle() { drop_without_gil(std::move(array_)); }

    const DeviceArray* operator->() const { return array_.get(); }

private:
    std::shared_ptr<const DeviceArray> array_;
};

/// Python's reference to a mapping. The GIL guards it.
class MappingHandle {
public:
    /// `streams` are the Python objects that keep the mapping's streams alive.
    MappingHandle(std::unique_ptr<Mapping> mapping, std::shared_ptr<void> streams)
        : streams_{std::move(streams)}, mapping_{std::move(mapping)} {}
    MappingHandle(MappingHandle&&) = default;
    ~MappingHandle() {
        if (must_leak()) static_cast<void>(mapping_.release());  // NOLINT(bugprone-unused-*)
        detail::or_report([&] { end(); });
    }

    void end() {
        if (!mapping_) return;
        detail::refuse_if_forked("end a mapped block");
        Mapping* const taken = mapping_.release();
        run_without_gil([&] {
            const auto lock = lock_package();
            const std::unique_ptr<Mapping> mapping{taken};
            mapping->end();
        });
    }

private:
    std::shared_ptr<void> streams_;
    std::unique_ptr<Mapping> mapping_;
};

void bind_views(nb::module_& module) {
    nb::class_<View>(module, "View")
        .def_static("of_capsule",
                    [](nb::object capsule, std::optional<StreamHandle> stream, bool read_only) {
                        View view{read_capsule(capsule), std::move(capsule)};
                        view.array.stream = to_stream(stream);
                        view.array.read_only = view.array.read_only || read_only;
                        return view;
                    })
        .def_static("of_memory",
                    [](nb::object source, std::uintptr_t address, std::string_view dtype,
                       const Shape& shape, const std::optional<Shape>& strides, bool on_host,
                       bool read_only, std::optional<StreamHandle> stream) {
                        ArrayView array = packed_view(reinterpret_cast<void*>(address),
                                                      dtype_named(dtype), shape);
                        if (strides && strides->size() != shape.size())
                            fail(Reason::invalid_argument,
                                 {array.label(), " has the strides ", shape_text(*strides)});
                        if (strides) array.strides = *strides;
                        array.on_host = on_host;
                        array.read_only = read_only;
                        array.stream = to_stream(stream);
                        return View{std::move(array), std::move(source)};
                    })
        .def("set_allocation", [](View& view, std::uintptr_t address,
                                  std::int64_t bytes) { view.array.allocation = {address, bytes}; })
        .def_prop_ro("on_host", [](const View& view) { return view.array.on_host; })
        .def_prop_ro("shape", [](const View& view) { return view.array.shape; })
        .def_prop_ro("dtype", [](const View& view) { return name_of(view.array.dtype); });

    nb::class_<ArrayHandle>(module, "DeviceArray")
        .def_prop_ro("shape", [](const ArrayHandle& array) { return array->view().shape; })
        .def_prop_ro("dtype", [](const ArrayHandle& array) { return name_of(array->view().dtype); })
        .def_prop_ro("device", [](const ArrayHandle& array) { return array->view().device; })
        .def("capsule",
             [](const ArrayHandle& array, std::optional<StreamHandle> stream, bool versioned) {
                 if (stream) call([&] { array->order_before(to_stream(*stream)); });
                 return make_capsule(array->view(), versioned);
             })
        .def("address_when_filled",
             [](const ArrayHandle& array) {
                 call([&] { array->wait(); });
                 return reinterpret_cast<std::uintptr_t>(array->view().data);
             })
        .def("download", [](const ArrayHandle& array, const View& to) {
            call([&] { array->download(to.array); });
        });
}

ImageOptions image_options(std::string layout, std::optional<bool> flip, int level,
                           int source_order, int destination_order, std::array<float, 4> scale,
                           std::array<float, 4> bias, int srgb) {
    require_valid_layout(layout);
    return {std::move(layout),
            flip,
            level,
            {static_cast<ChannelOrder>(source_order),
             static_cast<ChannelOrder>(destination_order),
             {scale[0], scale[1], scale[2], scale[3]},
             {bias[0], bias[1], bias[2], bias[3]},
             static_cast<Srgb>(srgb)}};
}

void bind_images(nb::module_& module) {
    const nb::class_<ImageOptions> options_class{module, "ImageOptions"};
    module.def("image_options", image_options);
    module.def("describe_image", [](const OwnerHandle& handle) {
        const ImageFacts facts =
            handle.with([](const OwnerPointer& owner) { return describe_image(*owner); });
        return nb::make_tuple(facts.shape, name_of(facts.dtype), facts.levels);
    });
    module.def("write_image",
               [](const OwnerHandle& handle, const View& view, const ImageOptions& options) {
                   handle.with(view, [&](const OwnerPointer& owner, const ArrayView& from) {
                       write_image(owner, from, options);
                   });
               });
    module.def("read_image",
               [](const OwnerHandle& handle, const View& view, const ImageOptions& options) {
                   handle.with(view, [&](const OwnerPointer& owner, const ArrayView& to) {
                       read_image(owner, to, options);
                   });
               });
    module.def("read_new_image",
               [](const OwnerHandle& handle, std::optional<std::string> dtype,
                  std::optional<int> channels, const ImageOptions& options, StreamHandle stream) {
                   return handle.with([&](const OwnerPointer& owner) {
                       return ArrayHandle{read_new_image(
                           owner, dtype ? std::optional{dtype_named(*dtype)} : std::nullopt,
                           channels, options, to_stream(stream))};
                   });
               });
}

void bind_buffers(nb::module_& module) {
    module.def("buffer_bytes", [](const OwnerHandle& handle) {
        return handle.with([](const OwnerPointer& owner) { return buffer_bytes(*owner); });
    });
    module.def("write_buffer",
               [](const OwnerHandle& handle, const View& view, std::int64_t offset) {
                   handle.with(view, [&](const OwnerPointer& owner, const ArrayView& from) {
                       write_buffer(owner, from, offset);
                   });
               });
    module.def("read_buffer", [](const OwnerHandle& handle, const View& view, std::int64_t offset) {
        handle.with(view, [&](const OwnerPointer& owner, const ArrayView& to) {
            read_buffer(owner, to, offset);
        });
    });
    module.def("read_new_buffer", [](const OwnerHandle& handle, const std::string& dtype,
                                     const Shape& shape, std::int64_t offset, StreamHandle stream) {
        return handle.with([&](const OwnerPointer& owner) {
            return ArrayHandle{
                read_new_buffer(owner, dtype_named(dtype), shape, offset, to_stream(stream))};
        });
    });
    module.def("pack", [](unsigned framebuffer, unsigned attachment, const OwnerHandle& handle,
                          const std::string& dtype, std::int64_t offset) {
        return handle.with([&](const OwnerPointer& owner) {
            return pack_framebuffer({framebuffer, static_cast<Attachment>(attachment)}, owner,
                                    dtype_named(dtype), offset);
        });
    });
    module.def("lend_capsule", [](const OwnerHandle& handle, std::optional<StreamHandle> stream,
                                  bool versioned) {
        return make_capsule(
            handle.with([&](const OwnerPointer& owner) { return lend(owner, to_stream(stream)); }),
            versioned);
    });
    // The capsule keeps the memory allocated. The stream is None unless the buffer is mapped.
    module.def("lend_address", [](const OwnerHandle& handle) {
        const ArrayView view =
            handle.with([](const OwnerPointer& owner) { return lend(owner, std::nullopt); });
        std::optional<StreamHandle> stream;
        if (view.stream) stream = reinterpret_cast<StreamHandle>(*view.stream);
        return nb::make_tuple(reinterpret_cast<std::uintptr_t>(view.data), stream,
                              make_capsule(view, true));
    });
}

void bind_owners(nb::module_& module) {
    nb::class_<OwnerHandle>(module, "Owner")
        .def_static(
            "of_object",
            [](int kind, unsigned gl_name, int access, int route, std::optional<int> device) {
                return call([&] {
                    return OwnerHandle{make_owner(
                        static_cast<Kind>(kind), gl_name,
                        {static_cast<Access>(access), static_cast<Route>(route), device})};
                });
            })
        .def_static("of_new_buffer",
                    [](const std::string& dtype, const Shape& shape, int access, int route,
                       std::optional<int> device) {
                        return call([&] {
                            return OwnerHandle{make_shared_buffer(
                                dtype_named(dtype), shape,
                                {static_cast<Access>(access), static_cast<Route>(route), device})};
                        });
                    })
        .def_prop_ro("closed", &OwnerHandle::is_closed)
        .def_prop_ro("gl_name",
                     [](const OwnerHandle& handle) { return handle.get()->resource->gl_name(); })
        .def_prop_ro("device",
                     [](const OwnerHandle& handle) { return handle.get()->resource->device(); })
        .def_prop_ro("is_mapped",
                     [](const OwnerHandle& handle) { return handle.get()->state().is_mapped(); })
        .def_prop_ro("is_direct",
                     [](const OwnerHandle& handle) {
                         return handle.with([](const OwnerPointer& owner) {
                             const auto lock = lock_package();
                             return owner->resource->route() == Route::direct;
                         });
                     })
        .def("unregister",
             [](const OwnerHandle& handle) {
                 handle.with([](const OwnerPointer& owner) { unregister(*owner); });
             })
        .def("register_again",
             [](const OwnerHandle& handle) {
                 handle.with([](const OwnerPointer& owner) { register_again(*owner); });
             })
        .def("close", [](OwnerHandle& handle) {
            handle.close();
            finish_call();
        });

    nb::class_<MappingHandle>(module, "Mapping").def("end", [](MappingHandle& handle) {
        handle.end();
        finish_call();
    });
    module.def("map_owners", [](const std::vector<const OwnerHandle*>& handles,
                                const std::vector<StreamHandle>& stream_handles,
                                nb::handle stream_objects) {
        std::vector<OwnerPointer> owners;
        owners.reserve(handles.size());
        for (const OwnerHandle* handle : handles) owners.push_back(handle->get());
        std::vector<cudaStream_t> streams;
        streams.reserve(stream_handles.size());
        for (const StreamHandle handle : stream_handles) streams.push_back(to_stream(handle));
        const std::shared_ptr<void> keeper = keep_alive(stream_objects);
        return call([&] {
            const auto lock = lock_package();
            return MappingHandle{std::make_unique<Mapping>(std::move(owners), std::move(streams)),
                                 keeper};
        });
    });
}

}  // namespace
}  // namespace glcu::python

NB_MODULE(_core, module) {         // NOLINT(performance-unnecessary-value-param)
    using namespace glcu::python;  // NOLINT(google-build-using-namespace)
    install_handlers();
    module.attr("version") =
        Text{GLCU_VERSION_MAJOR, ".", GLCU_VERSION_MINOR, ".", GLCU_VERSION_PATCH}.str();
    bind_views(module);
    bind_owners(module);
    bind_images(module);
    bind_buffers(module);
#if defined(GLCU_PYTHON_VIEWER)
    bind_viewer(module);
#endif
    module.def("refuse_capture", [](StreamHandle stream) {
        call([&] {
            glcu::detail::refuse_if_forked("use glcu");
            refuse_capture(to_stream(stream));
        });
    });
    module.def("diagnose", diagnosis_fields);
    module.def("egl_device_index",
               [](int device) { return call([&] { return glcu::egl_device_index(device); }); });
    module.def("release_memory", [] {
        call([] {
            const auto lock = lock_package();
            Context::release_all();
        });
    });
    module.def("begin_exit", begin_exit);
}
