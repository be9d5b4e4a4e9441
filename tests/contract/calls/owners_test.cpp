// The guarantees that every kind of owner gives, on both routes.

#include <thread>

#include "contract/subject.hpp"

namespace glcu::test {
namespace {

using Owners = OwnerTest;
INSTANTIATE_TEST_SUITE_P(Each, Owners, all_owners(), owner_name);

TEST_P(Owners, DescribeTheirObject) {
    const Subject subject = make_subject();
    EXPECT_EQ(subject.owner().gl_name(), subject.name());
    EXPECT_EQ(subject.owner().route(), route());
    EXPECT_EQ(subject.owner().device(), 0);
    EXPECT_EQ(subject.owner_size_bytes(), subject.size_bytes());
}

TEST_P(Owners, CarryBytesBothWaysInEveryMap) {
    const Subject subject = make_subject();
    for (int frame = 0; frame < 3; ++frame) EXPECT_TRUE(subject.round_trips(stream())) << frame;
}

TEST_P(Owners, KeepWhatAMapDoesNotWrite) {
    const Subject subject = make_subject();
    subject.touch(stream());
    EXPECT_TRUE(same_bytes(subject.download(), pattern(subject.size_bytes())));
}

TEST_P(Owners, DeliverWritesUnderWriteDiscard) {
    const Subject subject = make_subject(Access::write_discard);
    for (const std::uint32_t seed : {2U, 3U}) {
        const Bytes written = pattern(subject.size_bytes(), seed);
        {
            ScopedMap mapped{stream(), subject.owner()};
            subject.write(mapped, stream(), written);
        }
        EXPECT_TRUE(same_bytes(subject.download(), written));
    }
}

TEST_P(Owners, LeaveTheGlObjectToTheCaller) {
    Subject subject = make_subject();
    subject.touch(stream());
    subject.destroy_owner();
    EXPECT_TRUE(same_bytes(subject.download(), pattern(subject.size_bytes())));
}

TEST_P(Owners, FollowAResize) {
    Subject subject = make_subject();
    for (const int scale : {5, 1, 3}) {
        subject.resize(scale);
        EXPECT_TRUE(subject.round_trips(stream())) << "scale " << scale;
        EXPECT_EQ(subject.owner_size_bytes(), subject.size_bytes());
    }
}

TEST_P(Owners, FindNewStorageOfTheSameSizeOnRefresh) {
    Subject subject = make_subject();
    subject.touch(stream());
    subject.resize(4);
    subject.resize(2);
    subject.owner().refresh();
    EXPECT_TRUE(subject.round_trips(stream()));
}

TEST_P(Owners, MayShareOneObject) {
    const Subject subject = make_subject();
    const auto second = make_owner(kind(), subject.name(), {.route = route()});
    {
        const ScopedMap mapped{stream(), *second};
    }
    EXPECT_TRUE(subject.round_trips(stream()));
}

TEST_P(Owners, RefuseAnUnknownName) {
    for (const GLuint name : {0U, 987654U}) {
        EXPECT_TRUE(refuses(Reason::unknown_name, {std::to_string(name)},
                            [&] { make_owner(kind(), name, {.route = route()}); }));
    }
}

TEST_P(Owners, RefuseToMapADeletedObject) {
    Subject subject = make_subject();
    subject.gl_object().reset();
    EXPECT_TRUE(refuses(Reason::object_deleted, {subject.label(), "deleted"},
                        [&] { subject.touch(stream()); }));
}

TEST_P(Owners, SurviveADeleteWhileMapped) {
    Subject subject = make_subject();
    {
        ScopedMap mapped{stream(), subject.owner()};
        subject.view(mapped);
        subject.gl_object().reset();
    }
    messages().take();
    EXPECT_TRUE(refuses(Reason::object_deleted, {}, [&] { subject.touch(stream()); }));
}

TEST_P(Owners, Move) {
    Subject subject = make_subject();
    const auto husk = subject.move_owner();
    EXPECT_TRUE(
        refuses(Reason::moved_from, {"moved"}, [&] { const ScopedMap mapped{stream(), *husk}; }));
    EXPECT_TRUE(refuses(Reason::moved_from, {"moved"}, [&] { husk->refresh(); }));
    EXPECT_TRUE(subject.round_trips(stream()));
}

TEST_P(Owners, MoveAssign) {
    Subject first = make_subject();
    Subject second = make_subject();
    first.move_assign_owner(second);
    EXPECT_EQ(first.owner().gl_name(), second.name());
    second.move_assign_owner(first);
    EXPECT_TRUE(second.round_trips(stream()));
}

TEST_P(Owners, MayMoveOrDieWhileMapped) {
    Subject subject = make_subject();
    const Bytes written = pattern(subject.size_bytes(), 2);
    {
        ScopedMap mapped{stream(), subject.owner()};
        subject.move_owner();
        subject.write(mapped, stream(), written);
        subject.destroy_owner();
    }
    EXPECT_TRUE(same_bytes(subject.download(), written));
}

TEST_P(Owners, RefuseASecondMapAndARefreshWhileMapped) {
    const Subject subject = make_subject();
    ScopedMap mapped{stream(), subject.owner()};
    EXPECT_TRUE(
        refuses(Reason::already_mapped, {subject.label()}, [&] { subject.touch(stream()); }));
    EXPECT_TRUE(
        refuses(Reason::already_mapped, {subject.label()}, [&] { subject.owner().refresh(); }));
    EXPECT_TRUE(same_bytes(subject.read(mapped, stream()), pattern(subject.size_bytes())));
}

TEST_P(Owners, GiveViewsOnlyThroughTheirOwnLiveGuard) {
    const Subject inside = make_subject();
    const Subject outside = make_subject();
    ScopedMap mapped{stream(), inside.owner()};
    EXPECT_TRUE(refuses(Reason::not_in_map, {outside.label()}, [&] { outside.view(mapped); }));
    const ScopedMap other{stream(), outside.owner()};
    EXPECT_TRUE(refuses(Reason::not_in_map, {outside.label()}, [&] { outside.view(mapped); }));
    mapped.unmap();
    EXPECT_TRUE(refuses(Reason::map_ended, {"unmap"}, [&] { inside.view(mapped); }));
}

TEST_P(Owners, WorkOnAnotherThreadWithASharedContext) {
    Subject subject = make_subject();
    const demo::EglContext shared{{.share = &gl_context()}};
    gl_context().make_current();
    glFinish();
    std::thread{[&] {
        shared.make_current();
        EXPECT_TRUE(succeeds(cudaSetDevice(0)));
        EXPECT_NO_THROW(EXPECT_TRUE(subject.round_trips(stream())));
        subject.destroy_owner();
        demo::EglContext::release();
    }}.join();
}

}  // namespace
}  // namespace glcu::test
