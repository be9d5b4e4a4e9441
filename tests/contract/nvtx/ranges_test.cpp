#include <glcu/buffer.hpp>
#include <glcu/scoped_map.hpp>

#include "support/gl_objects.hpp"
#include "support/interop_test.hpp"

namespace glcu::test {
namespace {

using Nvtx = InteropTest;

TEST_F(Nvtx, MarksEachMapAndUnmap) {
    const GlBuffer object{16};
    const Buffer<int> buffer{object.name()};
    ScopedMap mapped{stream(), buffer};
    EXPECT_EQ(nvtx_log, "glcu map{}");
    mapped.unmap();
    EXPECT_EQ(nvtx_log, "glcu map{}glcu unmap{}");
}

}  // namespace
}  // namespace glcu::test
