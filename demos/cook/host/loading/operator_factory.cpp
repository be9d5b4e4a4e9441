#include "cook/host/loading/operator_factory.hpp"

#include "cook/host/loading/kernel_operator.hpp"

namespace demo::cook {

OperatorFactory::OperatorFactory(Manifest manifest, Compiler& compiler)
    : manifest_{std::move(manifest)}, code_{find_code(manifest_)} {
    if (code_.kind == CodeKind::library) {
        library_.emplace(manifest_, code_.file);
    } else {
        rebuild(compiler);
    }
}

std::unique_ptr<Operator> OperatorFactory::instantiate(const Gpu& gpu) const {
    if (library_) return library_->attach(gpu.device, gpu.stream);
    return load_kernel(manifest_, code_.file, image_);
}

void OperatorFactory::rebuild(Compiler& compiler) {
    // Start watching before the build, so that a file saved during the build is noticed.
    std::vector files = files_of(manifest_, code_);
    FileWatch exact{files};
    // If the build fails, also watch the folders, because a missing header may be created there.
    for (std::size_t i = files.size(); i-- > 0;) files.push_back(absolute(files[i]).parent_path());
    watch_ = FileWatch{std::move(files)};
    image_ = compiler.image_of(manifest_, code_);
    watch_ = std::move(exact);
}

}  // namespace demo::cook
