#pragma once

#include "glcu/detail/route/backend.hpp"
#include "glcu/detail/route/registration.hpp"

namespace glcu::detail {

/// CUDA works on GL's own memory.
class DirectBackend final : public Backend {
public:
    /// Registers `name`, which is the request's object or a proxy of it.
    DirectBackend(const ContextPair& contexts, const Request& request, const Storage& storage,
                  GlName name)
        : request_{request},
          layered_{storage.shape() == Shape::layered},
          mipmapped_{layered_ || (storage.levels > 1 && storage.faces() == 1)},
          registration_{contexts, request, name, storage.target} {}

    Registration* registration() override { return &registration_; }

    void* pointer() override {
        void* memory = nullptr;
        size_t bytes = 0;
        detail::check(cudaGraphicsResourceGetMappedPointer(&memory, &bytes, registration_.handle()),
                      "cudaGraphicsResourceGetMappedPointer");
        return memory;
    }

    cudaMipmappedArray_t mipmapped_array() override {
        cudaMipmappedArray_t levels = nullptr;
        if (mipmapped_) {
            detail::check(
                cudaGraphicsResourceGetMappedMipmappedArray(&levels, registration_.handle()),
                "cudaGraphicsResourceGetMappedMipmappedArray");
        }
        return levels;
    }

    cudaArray_t array(Subimage subimage) override {
        const auto level = static_cast<unsigned>(subimage.level);
        cudaArray_t array = nullptr;
        // For an array texture, cudaGraphicsSubResourceGetMappedArray would give a single layer.
        const cudaError_t status =
            detail::cleared(layered_ ? cudaGetMipmappedArrayLevel(&array, mipmapped_array(), level)
                                     : cudaGraphicsSubResourceGetMappedArray(
                                           &array, registration_.handle(),
                                           static_cast<unsigned>(subimage.face), level));
        if (status == cudaErrorInvalidValue && level > 0) {
            detail::fail(
                Reason::out_of_range,
                {"CUDA does not see level ", level, " of ", request_.label(),
                 "; allocate its levels with glTexStorage, or make its mip chain complete"},
                status);
        }
        if (status != cudaSuccess)
            detail::fail_cuda(status, {"getting the mapped array of ", request_.label()});
        return array;
    }

private:
    Request request_;
    bool layered_;
    bool mipmapped_;
    Registration registration_;
};

}  // namespace glcu::detail
