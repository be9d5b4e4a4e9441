// A SharedBuffer behind a C ABI, for glcu_torch.py. A function that can fail returns null on
// success, or else an error message that stays valid until the thread's next failure.

#include <cstddef>
#include <exception>
#include <glcu/glcu.hpp>
#include <glcu/shared_buffer.hpp>
#include <optional>
#include <string>

struct Shared {
    glcu::SharedBuffer<std::byte> buffer;
    std::optional<glcu::ScopedMap> mapped;
};

namespace {

template <class Work>
const char* failure_of(const Work& work) {
    thread_local std::string text;
    try {
        work();
        return nullptr;
    } catch (const std::exception& error) {
        text = error.what();
        return text.c_str();
    }
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

void glcu_torch_set_log(void (*log)(const char*)) {
    glcu::set_message_handler([log](std::string_view text) { log(std::string{text}.c_str()); });
}

const char* glcu_torch_create(size_t bytes, glcu::Route route, Shared** made) {
    return failure_of(
        [&] { *made = new Shared{glcu::SharedBuffer<std::byte>{bytes, {.route = route}}}; });
}

void glcu_torch_destroy(Shared* shared) { delete shared; }

const char* glcu_torch_map(Shared* shared, cudaStream_t stream) {
    // emplace would destroy an existing guard before glcu could refuse the second map.
    return failure_of([&] { shared->mapped = glcu::ScopedMap{stream, shared->buffer}; });
}

const char* glcu_torch_unmap(Shared* shared) {
    return failure_of([&] { shared->mapped.value().unmap(); });
}

void* glcu_torch_data(const Shared* shared) { return shared->buffer.data(); }
unsigned glcu_torch_gl_name(const Shared* shared) { return shared->buffer.gl_name(); }
int glcu_torch_device(const Shared* shared) { return shared->buffer.device(); }
glcu::Route glcu_torch_route(const Shared* shared) { return shared->buffer.route(); }
}
#pragma GCC visibility pop
