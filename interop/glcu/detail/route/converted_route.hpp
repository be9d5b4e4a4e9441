#pragma once

// For images that CUDA cannot register. GL's shaders keep a shareable copy, and another backend, of
// either route, shares that copy with CUDA.

#include <memory>

#include "glcu/detail/gl/convert/converted_image.hpp"
#include "glcu/detail/route/copy_route.hpp"
#include "glcu/detail/route/direct_route.hpp"

namespace glcu::detail {

class ConvertedBackend final : public CopyingBackend {
public:
    /// `route` is direct or copy.
    ConvertedBackend(const ContextPair& contexts, const Request& request, const Storage& storage,
                     Route route)
        : CopyingBackend{contexts, request, storage}, image_{contexts.group(), request, storage} {
        Request of_copy = request;
        of_copy.kind = Kind::any_texture;
        of_copy.name = image_.name();
        if (route == Route::direct) {
            shared_ =
                make_backend<DirectBackend>(contexts, request, image_.storage(), image_.name());
        } else {
            shared_ = make_backend<ImageCopy>(contexts, of_copy, image_.storage());
        }
    }

    Registration* registration() override { return shared_->registration(); }
    void enter_cuda(cudaStream_t stream) override { shared_->enter_cuda(stream); }
    void leave_cuda(cudaStream_t stream) override { shared_->leave_cuda(stream); }
    void enter_gl(cudaStream_t stream) override { shared_->enter_gl(stream); }
    cudaArray_t array(Subimage subimage) override { return shared_->array(subimage); }
    cudaMipmappedArray_t mipmapped_array() override { return shared_->mipmapped_array(); }

private:
    void copy_in_gl(Toward toward) override {
        if (toward == Toward::cuda) {
            image_.fill();
            shared_->leave_gl();
        } else {
            shared_->write_back();
            image_.write_back();
        }
    }

    ConvertedImage image_;
    std::unique_ptr<Backend> shared_;
};

/// Only Options::conversion refers to this.
template <class>
struct Converter {
    /// The caller owns the result.
    static Backend* connect(const ContextPair& contexts, const Request& request,
                            const Storage& storage, Route route) {
        return new ConvertedBackend{contexts, request, storage, route};
    }
};

}  // namespace glcu::detail
