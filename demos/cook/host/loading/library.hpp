#pragma once

#include "cook/host/chain/operator.hpp"

#include <cuda_runtime_api.h>

#include <memory>

namespace demo::cook {

/// A shared library that implements the C ABI of <glcu/operator.h>. It is never unloaded.
class Library {
public:
    /// Loads the library, which runs its initialisers but needs no GPU. Throws `BadInput` if it
    /// fails to load, has a different ABI version, lacks a required function, or was built for
    /// different attributes.
    Library(const Manifest& manifest, const std::filesystem::path& file);

    /// Creates an instance with its own state. Destroying the instance detaches it. A failure that
    /// the library reports is thrown as a std::runtime_error.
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
