// Tests of the CUDA runtime alone, without glcu. They pass on the real and the fake runtime, which
// shows that the fake accepts the same mistakes as the driver. So when another test sees a mistake
// rejected, it was glcu that rejected it.

#include "contract/contract_test.hpp"

namespace glcu::test {
namespace {

class BareDriver : public ContractTest {
protected:
    void TearDown() override {
        if (resource_ != nullptr) {
            EXPECT_TRUE(succeeds(cudaGraphicsUnregisterResource(resource_)));
        }
        ContractTest::TearDown();
    }

    cudaError_t register_buffer(GLuint name) {
        return noted(cudaGraphicsGLRegisterBuffer(&resource_, name, 0));
    }
    cudaError_t register_2d(GLuint name) {
        return noted(cudaGraphicsGLRegisterImage(&resource_, name, GL_TEXTURE_2D, 0));
    }
    cudaError_t map() { return noted(cudaGraphicsMapResources(1, &resource_, stream())); }
    cudaError_t unmap() { return cudaGraphicsUnmapResources(1, &resource_, stream()); }

    std::size_t mapped_size() {
        void* pointer = nullptr;
        std::size_t size = 0;
        EXPECT_TRUE(succeeds(map()));
        EXPECT_TRUE(succeeds(cudaGraphicsResourceGetMappedPointer(&pointer, &size, resource_)));
        EXPECT_TRUE(succeeds(unmap()));
        return size;
    }

private:
    static cudaError_t noted(cudaError_t status) {
        EXPECT_EQ(cudaGetLastError(), status);
        return status;
    }

    cudaGraphicsResource_t resource_ = nullptr;
};

TEST_F(BareDriver, TakesAVolumeForA2dTexture) {
    const GlTexture volume{{.target = GL_TEXTURE_3D, .extent = {4, 4, 4}}};
    EXPECT_TRUE(succeeds(register_2d(volume.name())));
}

TEST_F(BareDriver, TakesThreeChannels) {
    const GlTexture rgb{{.format = GL_RGB8, .extent = {4, 4, 1}}};
    EXPECT_TRUE(succeeds(register_2d(rgb.name())));
}

TEST_F(BareDriver, MapsTheOldStorageAfterAResizeOrADelete) {
    GlBuffer buffer{4096};
    ASSERT_TRUE(succeeds(register_buffer(buffer.name())));
    const std::size_t size = mapped_size();
    buffer.resize(std::size_t{1} << 22U);
    EXPECT_EQ(mapped_size(), size);
    buffer.reset();
    EXPECT_EQ(mapped_size(), size);
}

TEST_F(BareDriver, RefusesASecondMap) {
    const GlBuffer buffer{16};
    ASSERT_TRUE(succeeds(register_buffer(buffer.name())));
    ASSERT_TRUE(succeeds(map()));
    EXPECT_EQ(map(), cudaErrorAlreadyMapped);
    EXPECT_TRUE(succeeds(unmap()));
}

TEST_F(BareDriver, CallsAVersionNewerThanItselfInvalid) {
    int version = 0;
    ASSERT_TRUE(succeeds(cudaDriverGetVersion(&version)));
    const int too_new = version + 1000;
    void* function = nullptr;
    EXPECT_EQ(cudaGetDriverEntryPointByVersion("cuDeviceGet", &function,
                                               static_cast<unsigned>(too_new), cudaEnableDefault),
              cudaErrorInvalidValue);
    cudaGetLastError();
    // glcu's own lookup takes that as a missing function, and leaves no error pending.
    EXPECT_FALSE(detail::DriverSymbol("cuDeviceGet", too_new).is_available());
    EXPECT_FALSE(detail::DriverSymbol("cuNoSuchFunction", 12000).is_available());
    EXPECT_TRUE(detail::DriverSymbol("cuDeviceGet", 2000).is_available());
    EXPECT_TRUE(succeeds(cudaGetLastError()));
}

}  // namespace
}  // namespace glcu::test
