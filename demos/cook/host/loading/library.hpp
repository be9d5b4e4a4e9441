#pragma once

#include "cook/host/chain/operator.hpp"

#include <cuda_runtime_api.h>

#include <memory>

namespace demo::cook {

/// A shared library with the C ABI of <glcu/operator.h>. It stays loaded until the program ends.
class Library {
public:
    /// Runs the library's initialisers, but needs no GPU. Throws `BadInput` if it does not load,
    /// has another ABI, lacks a function, or was built for other attributes than the manifest's.
    Library(const Manifest& manifest, const std::filesystem::path& file);

    /// An instance with its own state, which is detached when it is destroyed. Whatever the library
    /// reports as a failure is thrown as a std::runtime_error.
    [[nodiscard]] std::unique_ptr<Operator> attach(int device, cudaStream_t stream) const;

private:
    class Instance;

    std::string name_;
    decltype(&glcu_operator_attach) attach_ = nullptr;
    decltype(&glcu_operator_detach) detach_ = nullptr;
    decltype(&glcu_operator_execute) execute_ = nullptr;
    decltype(&glcu_operator_wants) wants_ = nullptr;
    decltype(&glcu_operator_output_size) output_size_ = nullptr;
};

}  // namespace demo::cook
