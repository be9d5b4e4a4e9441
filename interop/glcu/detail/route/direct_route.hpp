#pragma once

#include "glcu/detail/route/backend.hpp"
#include "glcu/detail/route/registration.hpp"

namespace glcu::detail {

/// CUDA works on GL's own memory.
class DirectBackend final : public Backend {
public:
    DirectBackend(const ContextPair& contexts, const Request& request, const Storage& storage)
        : request_{request}, registration_{contexts, request, storage.target} {}

    Registration* registration() override { return &registration_; }

    void* pointer() override {
        void* memory = nullptr;
        size_t bytes = 0;
        detail::check(cudaGraphicsResourceGetMappedPointer(&memory, &bytes, registration_.handle()),
                      "cudaGraphicsResourceGetMappedPointer");
        return memory;
    }

    /// A texture object of one level of a layered array would find the layers at the wrong stride.
    cudaMipmappedArray_t sampled_levels() override {
        cudaMipmappedArray_t levels = nullptr;
        if (request_.kind == Kind::texture_2d_array) {
            detail::check(
                cudaGraphicsResourceGetMappedMipmappedArray(&levels, registration_.handle()),
                "cudaGraphicsResourceGetMappedMipmappedArray");
        }
        return levels;
    }

    cudaArray_t array(Part part) override {
        const int level = part.level;
        const auto index = static_cast<unsigned>(level);
        cudaArray_t array = nullptr;
        cudaError_t status = cudaSuccess;
        if (cudaMipmappedArray_t levels = sampled_levels()) {
            // The array index of the other call would pick a single layer.
            status = cudaGetMipmappedArrayLevel(&array, levels, index);
        } else {
            status = cudaGraphicsSubResourceGetMappedArray(&array, registration_.handle(),
                                                           static_cast<unsigned>(part.face), index);
        }
        if (detail::cleared(status) == cudaErrorInvalidValue && level > 0) {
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
    Registration registration_;
};

}  // namespace glcu::detail
