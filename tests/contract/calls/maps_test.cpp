// ScopedMap with several resources, and buffers.

#include <algorithm>
#include <list>
#include <stdexcept>
#include <utility>
#include <vector>

#include "contract/subject.hpp"

namespace glcu::test {
namespace {

using Maps = RouteTest;
INSTANTIATE_TEST_SUITE_P(On, Maps, both_routes(), route_name);

TEST_P(Maps, TakeEveryKindAndBothRoutesAtOnce) {
    std::vector<Subject> subjects;
    std::vector<Resource*> owners;
    for (const Kind kind : all_kinds) {
        for (const Route route : {GetParam(), Route::direct, GetParam()}) {
            owners.push_back(&subjects.emplace_back(kind, Options{.route = route}).owner());
        }
    }
    {
        ScopedMap mapped{stream(), owners};
        for (const Subject& subject : subjects) {
            subject.write(mapped, stream(), pattern(subject.size_bytes(), subject.name() + 1));
        }
    }
    for (const Subject& subject : subjects) {
        EXPECT_TRUE(
            same_bytes(subject.download(), pattern(subject.size_bytes(), subject.name() + 1)))
            << subject.label();
    }
}

TEST_P(Maps, TakeAMixOfOwnersRangesAndPointers) {
    const std::array objects{GlBuffer{4}, GlBuffer{8}, GlBuffer{12}, GlBuffer{16}};
    Buffer<int> single{objects[0].name(), options()};
    std::list<Buffer<int>> range;
    range.emplace_back(objects[1].name(), options());
    range.emplace_back(objects[2].name(), options());
    std::vector<std::unique_ptr<Buffer<int>>> pointers;
    pointers.push_back(std::make_unique<Buffer<int>>(objects[3].name(), options()));
    std::vector<Resource*> none;

    ScopedMap mapped{stream(), range, single, none, pointers};
    EXPECT_EQ(mapped.span(single).size(), 1U);
    EXPECT_EQ(mapped.span(range.front()).size(), 2U);
    EXPECT_EQ(mapped.span(range.back()).size(), 3U);
    EXPECT_EQ(mapped.span(*pointers[0]).size(), 4U);
}

TEST_P(Maps, AcceptAnEmptyRangeButNoNullPointer) {
    const Subject subject{Kind::buffer, options()};
    std::vector<Resource*> owners;
    EXPECT_NO_THROW(ScopedMap(stream(), owners).unmap());
    owners = {&subject.owner(), nullptr};
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"null"},
                        [&] { const ScopedMap mapped{stream(), owners}; }));
    EXPECT_TRUE(subject.round_trips(stream()));
}

TEST_P(Maps, NameAResourceListedTwice) {
    const Subject once{Kind::buffer, options()};
    const Subject twice{Kind::texture_3d, options()};
    EXPECT_TRUE(refuses(Reason::listed_twice, {twice.label(), "twice"}, [&] {
        const ScopedMap mapped{stream(), twice.owner(), once.owner(), twice.owner()};
    }));
    EXPECT_TRUE(once.round_trips(stream()));
    EXPECT_TRUE(twice.round_trips(stream()));
}

TEST_P(Maps, MapAllOrNone) {
    const Subject first{Kind::buffer, options()};
    Subject bad{Kind::texture_2d, options()};
    const Subject last{Kind::texture_3d, options()};
    const auto map_all = [&] {
        const ScopedMap mapped{stream(), first.owner(), bad.owner(), last.owner()};
    };
    {
        const ScopedMap earlier{stream(), bad.owner()};
        EXPECT_TRUE(refuses(Reason::already_mapped, {bad.label()}, map_all));
    }
    bad.gl_object().reset();
    EXPECT_TRUE(refuses(Reason::object_deleted, {bad.label()}, map_all));
    EXPECT_TRUE(first.round_trips(stream()));
    EXPECT_TRUE(last.round_trips(stream()));
}

TEST_P(Maps, MoveAndUnmapWhatTheyReplace) {
    const Subject kept{Kind::texture_2d, options()};
    const Subject replaced{Kind::buffer, options()};
    const auto original = std::make_unique<ScopedMap>(stream(), kept.owner());
    ScopedMap moved{std::move(*original)};
    EXPECT_TRUE(refuses(Reason::map_ended, {}, [&] { kept.view(*original); }));

    ScopedMap assigned{stream(), replaced.owner()};
    assigned = std::move(moved);
    EXPECT_TRUE(replaced.round_trips(stream()));
    EXPECT_TRUE(same_bytes(kept.read(assigned, stream()), pattern(kept.size_bytes())));
}

TEST_P(Maps, UnmapOnce) {
    const Subject subject{Kind::buffer, options()};
    ScopedMap ended{stream(), subject.owner()};
    ended.unmap();
    ScopedMap live{stream(), subject.owner()};
    ended.unmap();
    EXPECT_TRUE(same_bytes(subject.read(live, stream()), pattern(subject.size_bytes())));
}

TEST_P(Maps, UnmapWhenAnExceptionPasses) {
    const Subject subject{Kind::texture_3d, options()};
    const auto fail_inside = [&] {
        const ScopedMap mapped{stream(), subject.owner()};
        throw std::range_error{"the caller's"};
    };
    EXPECT_THROW(fail_inside(), std::range_error);
    EXPECT_TRUE(subject.round_trips(stream()));
}

TEST_P(Maps, OrderStreamWorkBeforeGlWithNoWaitByTheCaller) {
    constexpr std::size_t size = std::size_t{1} << 20U;
    const GlBuffer object{size};
    Buffer<std::byte> buffer{object.name(), options()};
    for (const int value : {0x11, 0x22, 0x33}) {
        {
            ScopedMap mapped{stream(), buffer};
            ASSERT_TRUE(
                succeeds(cudaMemsetAsync(mapped.span(buffer).data(), value, size, stream())));
        }
        EXPECT_TRUE(same_bytes(object.read(), Bytes(size, static_cast<std::byte>(value))));
    }
}

TEST_P(Maps, GiveEachFrameItsOwnBytesWithNoWaitByTheCaller) {
    constexpr std::size_t size = 4096;
    constexpr std::uint32_t frames = 4;
    const GlBuffer object{size};
    Buffer<const std::byte> buffer{object.name(), options()};
    const DeviceBytes history{stream(), Bytes(frames * size)};
    Bytes expected;
    for (std::uint32_t frame = 0; frame < frames; ++frame) {
        const Bytes bytes = pattern(size, frame);
        expected.insert(expected.end(), bytes.begin(), bytes.end());
        object.upload(bytes);
        ScopedMap mapped{stream(), buffer};
        ASSERT_TRUE(succeeds(cudaMemcpyAsync(history.span<std::byte>().data() + (frame * size),
                                             mapped.span(buffer).data(), size,
                                             cudaMemcpyDeviceToDevice, stream())));
    }
    EXPECT_TRUE(same_bytes(history.read(), expected));
}

TEST_P(Maps, ChangeTheGenerationWithEveryPointerOrHandle) {
    const GlBuffer buffer_object{64};
    GlTexture texture_object{{.extent = {4, 4, 1}, .storage = Storage::resizable}};
    Buffer<int> buffer{buffer_object.name(), options()};
    Texture2D<uchar4> texture{texture_object.name(), options()};
    const auto observe = [&] {
        ScopedMap mapped{stream(), buffer, texture};
        const auto generation = mapped.generation();
        const std::tuple handles{mapped.span(buffer).data(), mapped.span(buffer).size(),
                                 mapped.surface(texture).handle(), mapped.array(texture),
                                 texture.extent().x};
        EXPECT_EQ(mapped.generation(), generation) << "asking for views changed the generation";
        return std::pair{generation, handles};
    };
    auto last = observe();
    for (int frame = 0; frame < 6; ++frame) {
        if (frame == 2) buffer_object.resize(128);
        if (frame == 4) change_storage(texture, [&] { texture_object.resize({8, 8, 1}); });
        const auto now = observe();
        EXPECT_EQ(now.first == last.first, now.second == last.second) << "frame " << frame;
        last = now;
    }
}

TEST_P(Maps, RecordTheCallersLine) {
    try {
        const Buffer<int> buffer{0, options()};
        FAIL() << "nothing was thrown";
    } catch (const Error& error) {
        EXPECT_STREQ(error.where().file, __FILE__);
        EXPECT_EQ(error.where().line, __LINE__ - 4);
        EXPECT_EQ(error.cuda_status(), cudaSuccess);
    }
}

using Buffers = RouteTest;
INSTANTIATE_TEST_SUITE_P(On, Buffers, both_routes(), route_name);

TEST_P(Buffers, CountWholeElementsAndKeepTheTail) {
    const Bytes before = pattern((5 * sizeof(float3)) + 7);
    const GlBuffer object{before, Storage::immutable};
    Buffer<float3> buffer{object.name(), options()};
    EXPECT_EQ(buffer.size(), 5U);
    Bytes expected = before;
    {
        ScopedMap mapped{stream(), buffer};
        const Span<float3> span = mapped.span(buffer);
        ASSERT_EQ(span.end() - span.begin(), 5);
        const Bytes written = pattern(5 * sizeof(float3), 2);
        to_device(stream(), span.data(), written);
        std::ranges::copy(written, expected.begin());
    }
    EXPECT_TRUE(same_bytes(object.read(), expected));
}

TEST_P(Buffers, GiveAnEmptySpanForZeroBytes) {
    const GlBuffer object{std::size_t{0}};
    Buffer<int> buffer{object.name(), options()};
    for (const std::size_t count : {0U, 3U, 0U}) {
        object.resize(count * sizeof(int));
        ScopedMap mapped{stream(), buffer};
        EXPECT_EQ(mapped.span(buffer).size(), count);
    }
}

TEST_P(Buffers, AreRefusedWhileGlHasThemMapped) {
    const Subject subject{Kind::buffer, options()};
    glMapNamedBuffer(subject.name(), GL_READ_ONLY);
    EXPECT_TRUE(refuses(Reason::mapped_by_gl, {subject.label()}, [&] { subject.touch(stream()); }));
    glUnmapNamedBuffer(subject.name());
    EXPECT_TRUE(subject.round_trips(stream()));
}

TEST_P(Buffers, CannotBeConstAndDiscarded) {
    const GlBuffer object{16};
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"const", "write_discard"}, [&] {
        const Buffer<const int> buffer{object.name(), options(Access::write_discard)};
    }));
}

}  // namespace
}  // namespace glcu::test
