// glcu's remedies for faults of NVIDIA's GL, which it does not use on any other driver. Each test
// has a control with the raw CUDA calls, which must give wrong data.

#include <cstring>

#include "contract/contract_test.hpp"
#include "fake_cuda/nvidia_gl.hpp"

#include <cuda_gl_interop.h>

namespace glcu::test {
namespace {

class OnNvidiaGl : public ContractTest {
protected:
    void SetUp() override {
        ContractTest::SetUp();
        nvidia_.emplace();
        set_gl_loader([find = detail::current_window_system().find_function](const char* name) {
            void* replacement = fake_cuda::NvidiaGl::find_function(name);
            return replacement != nullptr ? replacement : find(name);
        });
    }

    void TearDown() override {
        set_gl_loader(nullptr);
        nvidia_.reset();
        ContractTest::TearDown();
    }

    /// Maps the resource with the raw calls, runs `work`, and unregisters it.
    void with_raw_map(cudaGraphicsResource_t resource, const std::function<void()>& work) const {
        ASSERT_TRUE(succeeds(cudaGraphicsMapResources(1, &resource, stream())));
        work();
        EXPECT_TRUE(succeeds(cudaGraphicsUnmapResources(1, &resource, stream())));
        EXPECT_TRUE(succeeds(cudaGraphicsUnregisterResource(resource)));
    }

private:
    std::optional<fake_cuda::NvidiaGl> nvidia_;
};

constexpr GLsizeiptr buffer_bytes = 64;

/// Flags of 0 stand for mutable storage.
GlBuffer buffer_with_flags(GLbitfield flags) {
    if (flags == 0) return GlBuffer{size_t{buffer_bytes}};
    GlBuffer object{size_t{0}};
    glNamedBufferStorage(object.name(), buffer_bytes, nullptr, flags);
    return object;
}

bool keeps_upload(const GlBuffer& object, bool through_mapping) {
    const Bytes bytes = pattern(buffer_bytes, 7);
    if (through_mapping) {
        constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT;
        std::memcpy(glMapNamedBufferRange(object.name(), 0, buffer_bytes, access), bytes.data(),
                    bytes.size());
        glUnmapNamedBuffer(object.name());
    } else {
        glNamedBufferSubData(object.name(), 0, buffer_bytes, bytes.data());
    }
    return object.read() == bytes;
}

TEST_F(OnNvidiaGl, AnUploadFollowsTheWorkBeforeTheUnmap) {
    struct Case {
        GLbitfield flags;
        bool through_mapping;
    };
    for (const Case each : {Case{0, false}, Case{0, true}, Case{GL_DYNAMIC_STORAGE_BIT, false},
                            Case{GL_MAP_WRITE_BIT, true}}) {
        SCOPED_TRACE(testing::Message{} << each.flags << ", " << each.through_mapping);
        const GlBuffer control = buffer_with_flags(each.flags);
        cudaGraphicsResource_t raw = nullptr;
        ASSERT_TRUE(succeeds(cudaGraphicsGLRegisterBuffer(&raw, control.name(), 0)));
        with_raw_map(raw, [] {});
        EXPECT_FALSE(keeps_upload(control, each.through_mapping));

        const GlBuffer object = buffer_with_flags(each.flags);
        const Buffer<std::byte> buffer{object.name(), {.route = Route::direct}};
        ScopedMap{stream(), buffer}.unmap();
        EXPECT_TRUE(keeps_upload(object, each.through_mapping));
    }
}

TEST_F(OnNvidiaGl, EveryFaceOfANewMutableCubeMapGetsCudasWrites) {
    const ImageSpec spec{.target = GL_TEXTURE_CUBE_MAP,
                         .extent = {4, 4, 6},
                         .levels = 2,
                         .storage = Storage::resizable};
    const GlTexture control{spec};
    const Bytes bytes = pattern(control.size_bytes(1), 1);
    const size_t face_bytes = bytes.size() / 6;
    cudaGraphicsResource_t raw = nullptr;
    ASSERT_TRUE(succeeds(cudaGraphicsGLRegisterImage(&raw, control.name(), spec.target, 0)));
    with_raw_map(raw, [&] {
        for (unsigned face = 0; face < 6; ++face) {
            cudaArray_t array = nullptr;
            ASSERT_TRUE(succeeds(cudaGraphicsSubResourceGetMappedArray(&array, raw, face, 1)));
            cudaMemcpy3DParms rows{};
            rows.srcPtr = {const_cast<std::byte*>(&bytes[face * face_bytes]), face_bytes / 2, 2, 2};
            rows.dstArray = array;
            rows.extent = {2, 2, 1};
            rows.kind = cudaMemcpyHostToDevice;
            ASSERT_TRUE(succeeds(cudaMemcpy3DAsync(&rows, stream())));
        }
    });
    const Bytes seen = control.read(1);
    EXPECT_EQ(std::memcmp(seen.data(), bytes.data(), face_bytes), 0);
    EXPECT_NE(seen, bytes);

    const GlTexture object{spec};
    const TextureCube<uchar4> texture{object.name(), {.route = Route::direct}};
    ScopedMap mapped{stream(), texture};
    write_surface<uchar4>(stream(), mapped.surface(texture, {.level = 1}), bytes);
    mapped.unmap();
    EXPECT_TRUE(same_bytes(object.read(1), bytes));
}

}  // namespace
}  // namespace glcu::test
