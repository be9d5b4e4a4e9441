#pragma once

#include <vector>

#include "glcu/detail/cuda/array_objects.hpp"
#include "glcu/detail/route/backend.hpp"
#include "glcu/detail/route/context_pair.hpp"

namespace glcu::detail {

/// Keeps an image's surface and texture objects from one map to the next, and destroys none of them
/// before the kernels that use it have finished.
class ViewCache : NonMovable {
public:
    explicit ViewCache(ContextPair& contexts) : contexts_{contexts} {}
    ~ViewCache() { clear(); }

    [[nodiscard]] bool empty() const { return entries_.empty(); }

    [[nodiscard]] ArrayObjects* find(Subimage subimage) {
        for (Entry& entry : entries_) {
            if (entry.subimage == subimage) return &entry.objects;
        }
        return nullptr;
    }

    ArrayObjects& add(Subimage subimage, cudaArray_t array) {
        entries_.push_back({subimage, ArrayObjects{array}});
        return entries_.back().objects;
    }

    /// The driver may give other arrays at each map. This drops the objects of those that it
    /// replaced, and returns whether there were any.
    bool update(Backend& backend) {
        bool moved = false;
        for (Entry& entry : entries_) {
            cudaArray_t array = backend.array(entry.subimage);
            if (array == entry.objects.array()) continue;
            wait_for_kernels();
            entry.objects = ArrayObjects{array};
            moved = true;
        }
        return moved;
    }

    void clear() noexcept {
        if (!empty()) wait_for_kernels();
        entries_.clear();
    }

private:
    struct Entry {
        Subimage subimage;
        ArrayObjects objects;
    };

    void wait_for_kernels() noexcept { contexts_.stream_events().wait(contexts_.cuda()); }

    ContextPair& contexts_;
    std::vector<Entry> entries_;
};

}  // namespace glcu::detail
