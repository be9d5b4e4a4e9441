#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdlib>
#include <functional>
#include <string>

#include <glcu/glcu.hpp>

#include "support/checks.hpp"
#include "support/gl_objects.hpp"
#include "support/interop_test.hpp"
#include "support/message_log.hpp"

namespace glcu::test {

/// Checks a test for leaks and misuse of CUDA, as far as the linked runtime can detect them. The
/// programs for the real and the fake runtime each have their own definition.
void begin_runtime_checks();
void end_runtime_checks();

/// A test that also fails if glcu reports a message that the test does not take from messages(), or
/// if the CUDA runtime detects a problem.
class ContractTest : public InteropTest {
protected:
    void SetUp() override;
    void TearDown() override;

    MessageLog& messages() { return messages_; }

    /// Takes the messages, of which there must be exactly one, containing `words`.
    testing::AssertionResult reported(Words words);

    /// Runs `body` in a new process, which must then exit normally with no failed check.
    void in_subprocess(const std::function<void()>& body);

private:
    MessageLog messages_;
};

/// A test that runs once for each route.
class RouteTest : public ContractTest, public testing::WithParamInterface<Route> {
protected:
    static Options options(Access access = Access::read_write) {
        return {.access = access, .route = GetParam()};
    }
};

std::string route_name(const testing::TestParamInfo<Route>& info);
inline auto both_routes() { return testing::Values(Route::direct, Route::copy); }

/// Gives a texture new storage. NVIDIA's GL refuses that while the texture is registered, so on the
/// direct route the owner does the resize. On the copy route the next map must detect the change.
inline void change_storage(Resource& owner, const std::function<void()>& change) {
    if (owner.route() == Route::direct) {
        owner.reallocate(change);
    } else {
        change();
    }
}

/// "texture 7", for example.
inline std::string named(const char* noun, GLuint name) {
    return std::string{noun} + ' ' + std::to_string(name);
}

/// Copies to and from device memory on `stream`, and waits.
void to_device(cudaStream_t stream, void* device, std::span<const std::byte> bytes);
Bytes from_device(cudaStream_t stream, const void* device, std::size_t size);

/// Linear device memory.
class DeviceBytes {
public:
    DeviceBytes(cudaStream_t stream, std::span<const std::byte> contents);
    DeviceBytes(const DeviceBytes&) = delete;
    DeviceBytes& operator=(const DeviceBytes&) = delete;
    ~DeviceBytes();

    template <class T>
    [[nodiscard]] Span<T> span() const {
        return {static_cast<T*>(data_), size_ / sizeof(T)};
    }
    [[nodiscard]] Bytes read() const { return from_device(stream_, data_, size_); }

private:
    cudaStream_t stream_;
    void* data_ = nullptr;
    std::size_t size_;
};

/// Writes a whole surface of `T`s from the host.
template <class T, class Surface>
void write_surface(cudaStream_t stream, Surface surface, std::span<const std::byte> texels) {
    const DeviceBytes source{stream, texels};
    copy(stream, source.span<const T>(), surface);
}

/// Reads a whole surface, which holds `size` bytes of `T`s.
template <class T, class Surface>
Bytes read_surface(cudaStream_t stream, Surface surface, std::size_t size) {
    const DeviceBytes target{stream, Bytes(size)};
    copy(stream, surface, target.span<T>());
    return target.read();
}

}  // namespace glcu::test
