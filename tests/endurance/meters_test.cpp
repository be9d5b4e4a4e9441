// Tests of the meters themselves: each must detect a deliberate leak.

#include <sys/mman.h>

#include <algorithm>
#include <forward_list>
#include <fstream>
#include <memory>

#include <glcu/worker.hpp>

#include "endurance/endurance.hpp"
#include "endurance/gl_census.hpp"
#include "endurance/runtime.hpp"

namespace glcu::test {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

class Meters : public ContractTest {
protected:
    void SetUp() override {
        ContractTest::SetUp();
        set_gl_loader(find_counting_function);
    }
    void TearDown() override {
        set_gl_loader(nullptr);
        ContractTest::TearDown();
    }

    static Trend trend_of(std::string_view name, int cycles, const Cycle& cycle) {
        std::vector<Meter> meters = all_meters();
        std::erase_if(meters, [&](const Meter& meter) { return meter.name != name; });
        return watch(meters, cycles, cycle).at(0);
    }

    /// Keeps what `make` returns in each cycle, until the meter has been read for the last time.
    static void expect_noticed(std::string_view name,
                               const std::function<std::shared_ptr<void>()>& make,
                               int cycles = Trend::intervals) {
        std::vector<std::shared_ptr<void>> kept;
        const Trend trend = trend_of(name, cycles, [&](int) { kept.push_back(make()); });
        EXPECT_FALSE(trend.is_flat()) << name << " went " << testing::PrintToString(trend.readings);
    }
};

/// Maps shared pages, because the kernel never merges adjacent mappings of those.
std::shared_ptr<void> map_pages(std::size_t bytes) {
    void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                       MAP_SHARED | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    EXPECT_NE(pages, MAP_FAILED);
    return {pages, [bytes](void* mapped) { munmap(mapped, bytes); }};
}

/// Creates a GL object through the counting loader. This serves for the kinds of object that glcu
/// cannot be made to hold in large numbers on every machine.
std::shared_ptr<void> make_through_loader(const std::string& kind) {
    const auto create = find_counting_function(("glCreate" + kind).c_str());
    const auto destroy = find_counting_function(("glDelete" + kind).c_str());
    GLuint name = 0;
    reinterpret_cast<PFNGLCREATESAMPLERSPROC>(create)(1, &name);
    return {nullptr, [=](void*) { reinterpret_cast<PFNGLDELETESAMPLERSPROC>(destroy)(1, &name); }};
}

TEST_F(Meters, NoticeTheSmallestAllocationInEachCycle) {
    std::forward_list<int> kept;
    EXPECT_FALSE(trend_of("heap", 10'000, [&](int cycle) { kept.push_front(cycle); }).is_flat());
}

TEST_F(Meters, ForgiveAPoolThatGrowsTwiceButNotThrice) {
    for (const int growths : {2, 3}) {
        std::vector<std::string> pool;
        const Trend trend = trend_of("heap", Trend::intervals, [&](int cycle) {
            if (cycle < growths) pool.emplace_back(mebibyte, ' ');
        });
        EXPECT_EQ(static_cast<bool>(trend.is_flat()), growths == 2) << growths << " growths";
    }
}

TEST_F(Meters, NoticeLeaksOfTheProcess) {
    expect_noticed("resident", [] { return map_pages(mebibyte); });
    expect_noticed("mappings", [] { return map_pages(1); }, on_stand_in() ? Trend::intervals : 30);
    expect_noticed("descriptors", [] { return std::make_shared<std::ifstream>("/dev/null"); });
    expect_noticed("threads", [] { return std::make_shared<Worker>(); });
}

TEST_F(Meters, NoticeLeaksInCuda) {
    expect_noticed("device", [] {
        void* memory = nullptr;
        EXPECT_TRUE(succeeds(cudaMalloc(&memory, 2 * mebibyte)));
        return std::shared_ptr<void>{memory, cudaFree};
    });
    if (on_stand_in()) expect_noticed("handles", [] { return std::make_shared<Worker>(); });
}

TEST_F(Meters, NoticeLeaksInGl) {
    // On the copy route, its owner has a staging buffer, a scratch texture and a fence.
    const GlRenderbuffer target{GL_RGBA8, {4, 4}};
    for (const char* name : {"buffers", "textures", "syncs"}) {
        expect_noticed(name, [&] {
            auto owner = std::make_shared<Renderbuffer<uchar4>>(target.name(),
                                                                Options{.route = Route::copy});
            const ScopedMap mapped{stream(), *owner};
            return owner;
        });
    }
    expect_noticed("samplers", [] { return make_through_loader("Samplers"); });
    expect_noticed("imports", [] { return make_through_loader("MemoryObjectsEXT"); });
}

}  // namespace
}  // namespace glcu::test
