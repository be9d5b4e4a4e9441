#include "variety/verdict.hpp"

namespace glcu::test::variety {
namespace {

std::string reason_name(Reason reason) {
    switch (reason) {
        case Reason::base_level: return "base_level";
        case Reason::direct_unavailable: return "direct_unavailable";
        case Reason::out_of_range: return "out_of_range";
        case Reason::object_deleted: return "object_deleted";
        case Reason::cuda_failure: return "cuda_failure";
        default: return "Reason " + std::to_string(static_cast<int>(reason));
    }
}

bool is_justified(const Case& drawn, Reason reason, std::optional<int> level) {
    const auto* image = std::get_if<ImageCase>(&drawn.object);
    if (reason == Reason::base_level) return image != nullptr && image->base_level > 0;
    if (drawn.options.route == Route::copy) return false;
    if (reason == Reason::out_of_range) {
        // CUDA registers only the levels that GL could sample.
        return image != nullptr && level > 0 && !image->can_attach(image->owned, *level);
    }
    return reason == Reason::direct_unavailable && drawn.options.route == Route::direct &&
           may_need_copying(drawn);
}

}  // namespace

bool may_need_copying(const Case& drawn) {
    if (const auto* buffer = std::get_if<BufferCase>(&drawn.object)) {
        return drawn.sparse || buffer->storage == BufferStorage::shared ||
               (buffer->flags & (GL_MAP_PERSISTENT_BIT | GL_CLIENT_STORAGE_BIT)) != 0 ||
               buffer->usage == GL_STREAM_READ || buffer->usage == GL_DYNAMIC_READ ||
               buffer->usage == GL_STATIC_READ;
    }
    const auto& image = std::get<ImageCase>(drawn.object);
    const int last = image.windows[image.owned].levels - 1;
    return drawn.sparse || image.owned != 0 || image.bindless_from != Moment::never ||
           image.base_level > 0 || !image.can_attach(image.owned, last);
}

Outcome judge(const Case& drawn, const Error& error, std::optional<int> level) {
    const std::string reason = reason_name(error.reason());
    if (is_justified(drawn, error.reason(), level)) return {Verdict::refused, reason, error.what()};
    const bool generic = error.reason() == Reason::cuda_failure;
    return {Verdict::wrong, std::string{generic ? symptom::cuda_error : symptom::bad_refusal},
            reason + ": " + error.what()};
}

}  // namespace glcu::test::variety
