#include "cook/host/chain/convert.hpp"

#include <glcu/transfer.cuh>

namespace demo::cook {

void convert(cudaStream_t stream, const Conversion& conversion) {
    const auto queue = [&](const auto& from, const auto& to) {
        glcu::transfer(stream, from, to, conversion.options);
    };
    std::visit(queue, conversion.from, conversion.to);
}

}  // namespace demo::cook
