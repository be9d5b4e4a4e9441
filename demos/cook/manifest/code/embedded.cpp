#include "cook/manifest/code/embedded.hpp"

namespace demo::cook {

std::span<const EmbeddedFile> embedded_files() {
    static constexpr EmbeddedFile files[]{
#include "operator_headers.inc"
#include "operator_template.inc"
    };
    return files;
}

}  // namespace demo::cook
