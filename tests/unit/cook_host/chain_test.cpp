// Tests chains against the fake CUDA runtime, which copies real bytes to and from GL objects.

#include "cook/host/chain/chain.hpp"
#include "cook/host/chain/convert.hpp"
#include "cook/host/loading/library.hpp"
#include "cook/host/program/describe.hpp"
#include "cook/host/program/output_renderer.hpp"
#include "fake_cuda/fake_cuda.hpp"
#include "support/checks.hpp"
#include "support/interop_test.hpp"
#include "unit/cook_host/fixtures.hpp"

#include <functional>

namespace demo::cook {
namespace {

std::vector<Conversion> conversions;

}  // namespace

// The fake runtime cannot run kernels, so this replaces the conversion kernel and records its
// calls.
void convert(cudaStream_t /*stream*/, const Conversion& conversion) {
    conversions.push_back(conversion);
}

namespace test {
namespace {

/// A fake operator that runs `script`, and declines the input named `declined`.
class Scripted final : public Operator {
public:
    explicit Scripted(std::function<void(const Call&)> script = {}, std::string declined = {})
        : script_{std::move(script)}, declined_{std::move(declined)} {}

    Traits traits() const override { return {.has_queries = !declined_.empty()}; }
    bool wants(const Call& /*call*/, const Attribute& input) override {
        return input.name != declined_;
    }
    void execute(const Call& call) override {
        if (script_) script_(call);
    }

private:
    std::function<void(const Call&)> script_;
    std::string declined_;
};

template <class T>
T member(const void* block, const StructLayout& layout, std::size_t index) {
    T value{};
    std::memcpy(&value, static_cast<const char*>(block) + layout.members[index].offset,
                sizeof value);
    return value;
}

/// Reads a texture back through OpenGL, tightly packed.
std::vector<std::byte> read_texture(GLuint texture, const Type& type, std::size_t size) {
    const GLenum layout = type.components == 1 ? GL_RED : type.components == 2 ? GL_RG : GL_RGBA;
    std::vector<std::byte> texels(size);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glGetTextureImage(texture, 0, layout,
                      type.scalar == Scalar::uint8 ? GL_UNSIGNED_BYTE : GL_FLOAT,
                      static_cast<GLsizei>(size), texels.data());
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    return texels;
}

class Chains : public glcu::test::InteropTest {
protected:
    void SetUp() override {
        InteropTest::SetUp();
        before_ = fake_cuda::live();
        chain_.emplace(Gpu{0, stream(), glcu::Route::direct});
    }

    void TearDown() override {
        chain_.reset();
        EXPECT_EQ(describe(fake_cuda::live()), describe(before_)) << "a leak";
        for (const std::string& violation : fake_cuda::take_violations())
            ADD_FAILURE() << violation;
        InteropTest::TearDown();
    }

    Stage& add(const std::string& example) {
        return chain_->append(example_manifest(example), std::make_unique<Scripted>());
    }

    Stage& add_library(const Manifest& manifest, const std::filesystem::path& file) {
        return chain_->append(manifest, Library{manifest, file}.attach(0, stream()));
    }

    /// A 2x2 image: red and green in the bottom row, blue and white in the top row.
    AttributeData& add_photo() {
        return chain_->add_source(
            {{Kind::image, Scalar::uint8, 4}, "rgba", StorageKind::texture},
            value_of<unsigned>({0xFF0000FF, 0xFF00FF00, 0xFFFF0000, 0xFFFFFFFF}, {2, 2, 1}));
    }

    fake_cuda::Activity cook(GlcuSize canvas_size = {8, 4, 1}) {
        fake_cuda::take_activity();
        conversions.clear();
        chain_->cook({}, canvas_size);
        return fake_cuda::take_activity();
    }

    std::vector<int> cooks() {
        std::vector<int> counts;
        for (const Stage& stage : chain_->stages())
            counts.push_back(static_cast<int>(stage.cooks()));
        return counts;
    }

    fake_cuda::Live before_;
    std::optional<Chain> chain_;
};

TEST_F(Chains, OnlyWhatChangedCooksAndAllUnderOneMap) {
    add("monochrome").input(0).link(add_photo());
    Stage& middle = add("monochrome");
    chain_->show(add("duotone").output(0));
    EXPECT_EQ(cook().map_calls, 1U);
    EXPECT_EQ(cook().map_calls, 0U);
    middle.input(1).set(value_of<float>({1.0F}));
    cook({9, 9, 1});
    EXPECT_EQ(cooks(), (std::vector{1, 1, 1})) << "neither the value nor the size matters";

    middle.input(1).set(value_of<float>({0.5F}));
    const fake_cuda::Activity activity = cook();
    EXPECT_EQ(cooks(), (std::vector{1, 2, 2}));
    EXPECT_EQ(activity.map_calls, 1U);
    EXPECT_EQ(activity.registrations + activity.bytes_to_device + activity.bytes_to_host, 0U);
    EXPECT_EQ(activity.waits, 0U);
    ASSERT_EQ(conversions.size(), 2U) << "into linear memory, and out of it";
    EXPECT_NE(std::get<glcu::AnySurface>(conversions[0].from).handle(), 0U);
    EXPECT_NE(std::get<glcu::AnyPixels>(conversions[0].to).data, nullptr);
    EXPECT_NE(std::get<glcu::AnyPixels>(conversions[1].from).data, nullptr);
    EXPECT_NE(std::get<glcu::AnySurface>(conversions[1].to).handle(), 0U);
}

TEST_F(Chains, OnlyDependentOperatorsCookForTimeOrANewCanvasSize) {
    add("feedback").input(0).link(add_photo());
    Stage& xray = add("xray");
    cook();
    EXPECT_EQ(conversions.size(), 1U);
    cook();
    EXPECT_EQ(conversions.size(), 0U) << "the photo has not changed";
    EXPECT_EQ(cooks(), (std::vector{2, 1}));
    cook({5, 6, 1});
    EXPECT_EQ(describe(xray.output(0)), "5x6");
}

TEST_F(Chains, ADeclinedInputIsNeitherMappedNorUploaded) {
    const Manifest manifest = manifest_of(R"("inputs": {"mask": {"type": "image"}})");
    GlcuImage seen{.width = -1};
    const auto look = [&](const Call& call) {
        seen = member<GlcuImage>(call.abi.inputs, layout_of(manifest).inputs, 0);
    };
    AttributeData& photo = add_photo();
    chain_->append(manifest, std::make_unique<Scripted>(look, "mask")).input(0).link(photo);
    const fake_cuda::Activity activity = cook();
    EXPECT_EQ(activity.registrations + activity.map_calls + activity.bytes_to_device, 0U);
    EXPECT_EQ(seen.width, 0);

    photo.assign(value_of<unsigned>({1, 2, 3, 4}, {2, 2, 1}));
    cook();
    EXPECT_EQ(cooks(), std::vector{1});
}

TEST_F(Chains, EveryTextureFormatIsUploadedAndDownloadedOnBothRoutes) {
    const auto round_trip = [&](glcu::Route route, const Type& type) {
        SCOPED_TRACE(testing::Message{} << "route " << static_cast<int>(route) << ", kind "
                                        << static_cast<int>(type.kind) << ", " << type.components
                                        << " channels of " << size_of(type.scalar) << " bytes");
        const int3 extent{3, 2, type.kind == Kind::volume ? 2 : 1};
        const int product = extent.x * extent.y * extent.z;
        const auto count = static_cast<std::size_t>(product);
        std::vector<std::byte> texels(count * element_size(type));
        for (std::size_t i = 0; i < texels.size() / size_of(type.scalar); ++i) {
            write_scalar(type.scalar, texels, i, static_cast<double>(i + 1));
        }

        const auto storage = make_texture_storage({0, stream(), route}, type, extent);
        {
            const glcu::ScopedMap mapped{stream(), storage->resource()};
            const Attribute sampled{.access = ImageAccess::sampler};
            EXPECT_NE(storage->view(mapped, nullptr).handle, 0U);
            EXPECT_NE(storage->view(mapped, &sampled).handle, 0U);
            storage->upload(mapped, texels);
        }
        EXPECT_EQ(read_texture(storage->resource()->gl_name(), type, texels.size()), texels);

        std::vector<std::byte> downloaded(texels.size());
        storage->download(glcu::ScopedMap{stream(), storage->resource()}, downloaded);
        ASSERT_EQ(cudaStreamSynchronize(stream()), cudaSuccess);
        EXPECT_EQ(downloaded, texels);
    };
    for (const glcu::Route route : {glcu::Route::direct, glcu::Route::copy}) {
        for (const Kind kind : {Kind::image, Kind::volume}) {
            for (const Scalar scalar : {Scalar::uint8, Scalar::float32}) {
                for (const int channels : {1, 2, 4}) round_trip(route, {kind, scalar, channels});
            }
        }
    }
}

TEST_F(Chains, PointsPassThroughABufferToALibraryThatSizesItsOutput) {
    const Manifest source = manifest_of(R"("memoryType": "cuda",
        "inputs": {"points": {"type": "pointf[3][]"}, "step": {"type": "int", "default": 3}},
        "outputs": {"points": {"type": "pointf[3][]"}, "step": {"type": "int"}})");
    const auto pass_on = [layout = layout_of(source)](const Call& call) {
        const auto points = member<GlcuArray>(call.abi.inputs, layout.inputs, 0);
        cudaMemcpyAsync(member<GlcuArray>(call.abi.outputs, layout.outputs, 0).data, points.data,
                        points.size * sizeof(float3), cudaMemcpyDeviceToDevice, call.abi.stream);
        cudaMemcpyAsync(member<void*>(call.abi.outputs, layout.outputs, 1),
                        member<void*>(call.abi.inputs, layout.inputs, 1), sizeof(int),
                        cudaMemcpyDeviceToDevice, call.abi.stream);
    };
    Stage& first = chain_->append(source, std::make_unique<Scripted>(pass_on));
    first.input(0).set(value_of<float>({1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 5, 6}, {4, 1, 1}));
    Stage& thin = add_library(example_manifest("thin"), example("thin.so"));
    const AttributeData& shown = chain_->show(thin.output(0));
    cook();
    EXPECT_NE(first.output(0).gl_name(), 0U);
    EXPECT_EQ(describe(thin.output(0)), "[[1, 1, 1], [4, 5, 6]]");
    EXPECT_EQ(describe(thin.output(1)), "2");

    std::vector<float> drawn(6);
    glGetNamedBufferSubData(shown.gl_name(), 0, 6 * sizeof(float), drawn.data());
    EXPECT_EQ(drawn, elements_of<float>(thin.output(0)));
}

TEST_F(Chains, EachInstanceOfALibraryHasItsOwnState) {
    const Manifest probe = manifest_of(R"("timeDependent": true,
        "inputs": {"step": {"type": "int", "default": 1}},
        "outputs": {"count": {"type": "int"}, "instances": {"type": "int"}})");
    Library{probe, GLCU_PROBES "/probe.so"}.attach(0, stream()).reset();
    Stage& ones = add_library(probe, GLCU_PROBES "/probe.so");
    Stage& tens = add_library(probe, GLCU_PROBES "/probe.so");
    tens.input(0).set(value_of<int>({10}));
    for (int frame = 0; frame < 3; ++frame) cook();
    EXPECT_EQ(describe(ones.output(0)) + " " + describe(tens.output(0)), "3 30");
    EXPECT_EQ(describe(tens.output(1)), "2") << "the first instance was detached";

    tens.input(0).set(value_of<int>({-1}));
    EXPECT_TRUE(glcu::test::mentions(thrown_by<std::runtime_error>([&] { cook(); }),
                                     {"probe.so", "cannot count down"}));
}

TEST_F(Chains, TheRendererFitsThePictureAndDrawsPointsOverIt) {
    const AttributeData& picture = chain_->show(add_photo());
    const AttributeData& points = chain_->show(chain_->add_source(
        {parse_type("pointf[3][]"), "", StorageKind::buffer}, value_of<float>({1.8F, 0, 0})));
    cook();
    const Canvas canvas{{64, 32}};
    canvas.bind();
    OutputRenderer{}.draw({canvas, Camera{}, 0.0}, &picture, &points);
    const Image image = canvas.read();
    const auto at = [&](std::size_t x, std::size_t y) { return image.pixels[(y * 64) + x]; };
    EXPECT_EQ(at(17, 1), (Rgba{255, 0, 0, 255}));
    EXPECT_EQ(at(17, 30), (Rgba{0, 0, 255, 255}));
    EXPECT_EQ(at(46, 1), (Rgba{0, 255, 0, 255}));
    EXPECT_LT(at(6, 16).g, 20) << "the margin";
    EXPECT_GT(at(57, 16).g, 150) << "the point";
}

}  // namespace
}  // namespace test
}  // namespace demo::cook
