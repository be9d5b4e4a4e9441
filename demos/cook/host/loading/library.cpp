#include "cook/host/loading/library.hpp"

#include "common/errors.hpp"
#include "cook/manifest/code/layout.hpp"

#include <dlfcn.h>

#include <stdexcept>
#include <utility>

namespace demo::cook {

class Library::Instance final : public Operator {
public:
    Instance(Library library, const GlcuCall& call)
        : library_{std::move(library)}, stream_{call.stream} {
        require_success("attach", library_.attach_(&call, &state_));
    }

    ~Instance() override {
        cudaStreamSynchronize(stream_);
        library_.detach_(state_);
    }

    Traits traits() const override {
        return {.runs_on_host = true,
                .has_queries = library_.wants_ != nullptr || library_.output_size_ != nullptr};
    }

    bool wants(const Call& call, const Attribute& input) override {
        return library_.wants_ == nullptr ||
               library_.wants_(state_, &call.abi, input.name.c_str()) != 0;
    }

    GlcuSize output_size(const Call& call, const Attribute& output, GlcuSize size) override {
        if (library_.output_size_ != nullptr) {
            library_.output_size_(state_, &call.abi, output.name.c_str(), &size);
        }
        return size;
    }

    void execute(const Call& call) override {
        require_success("execute", library_.execute_(state_, &call.abi));
    }

private:
    void require_success(const char* action, const char* failure) const {
        if (failure == nullptr) return;
        throw std::runtime_error{library_.name_ + " failed to " + action + ": " + failure};
    }

    Library library_;
    cudaStream_t stream_;
    void* state_ = nullptr;
};

Library::Library(const Manifest& manifest, const std::filesystem::path& file)
    : name_{file.string()} {
    // Never call dlclose: a library that links its own CUDA runtime leaves handlers registered.
    void* handle = dlopen(std::filesystem::absolute(file).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle == nullptr) throw BadInput{std::string{"cannot load "} + dlerror()};

    const auto find = [&]<class Function>(Function*& function, const char* symbol) {
        function = reinterpret_cast<Function*>(dlsym(handle, symbol));
        return function != nullptr;
    };
    const auto require = [&](auto& function, const char* symbol) {
        if (!find(function, symbol)) throw BadInput{name_ + " lacks the function " + symbol};
    };

    decltype(&glcu_operator_abi) abi = nullptr;
    require(abi, "glcu_operator_abi");
    if (const unsigned version = abi(); version != GLCU_OPERATOR_ABI) {
        throw BadInput{name_ + " is for operator ABI " + std::to_string(version) +
                       ", but this host has ABI " + std::to_string(GLCU_OPERATOR_ABI)};
    }
    require(attach_, "glcu_operator_attach");
    require(detach_, "glcu_operator_detach");
    require(execute_, "glcu_operator_execute");
    find(wants_, "glcu_operator_wants");
    find(output_size_, "glcu_operator_output_size");

    decltype(&glcu_operator_stamp) stamp = nullptr;
    if (find(stamp, "glcu_operator_stamp") && stamp() != layout_of(manifest).stamp) {
        throw stamp_mismatch(manifest, file);
    }
}

std::unique_ptr<Operator> Library::attach(int device, cudaStream_t stream) const {
    return std::make_unique<Instance>(*this, GlcuCall{sizeof(GlcuCall), device, stream});
}

}  // namespace demo::cook
