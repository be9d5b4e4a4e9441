// An object that is deleted, and whose name GL gives to a new one.

#include <array>
#include <optional>
#include <string>

#include "contract/subject.hpp"

namespace glcu::test {
namespace {

class NameReuse : public OwnerTest {
protected:
    void TearDown() override {
        // A label of the user's may call for a proxy, which is reported.
        for (const std::string& message : messages().take())
            EXPECT_TRUE(mentions(message, {"debug label"}));
        OwnerTest::TearDown();
    }

    static GLenum name_space() {
        if (kind() == Kind::buffer) return GL_BUFFER;
        return kind() == Kind::renderbuffer ? GL_RENDERBUFFER : GL_TEXTURE;
    }

    static void set_label(const Subject& subject, const char* label) {
        if (label != nullptr) glObjectLabel(name_space(), subject.name(), -1, label);
    }

    static std::string label_of(const Subject& subject) {
        std::array<char, 64> label{};
        glGetObjectLabel(name_space(), subject.name(), label.size(), nullptr, label.data());
        return label.data();
    }

    void expect_owner_writes_into(const Subject& old, const Subject& successor) {
        ScopedMap mapped{stream(), old.owner()};
        old.write(mapped, stream(), pattern(successor.size_bytes(), 9));
        mapped.unmap();
        EXPECT_TRUE(same_bytes(successor.download(), pattern(successor.size_bytes(), 9)));
    }

    /// Replaces the object by one with the same name and size. Returns whether the old owner then
    /// threw object_deleted. If it did not, it must work on the new object, never on the dead one.
    bool notices_replacement(const char* old_label, const char* new_label, bool new_has_owner) {
        const Options options{.route = route()};
        Subject old{kind(), std::nullopt};
        set_label(old, old_label);
        prepare_(old.name());
        old.make_owner(options);
        EXPECT_TRUE(old.round_trips(stream()));
        old.gl_object().reset();

        Subject successor{kind(), std::nullopt};
        EXPECT_EQ(successor.name(), old.name()) << "GL did not reuse the name";
        set_label(successor, new_label);
        prepare_(successor.name());
        if (new_has_owner) successor.make_owner(options);
        try {
            expect_owner_writes_into(old, successor);
            return false;
        } catch (const Error& error) {
            EXPECT_EQ(error.reason(), Reason::object_deleted) << error.what();
            EXPECT_TRUE(mentions(error.what(), {old.label()}));
            return true;
        }
    }

    /// Applied to both objects before they get owners.
    std::function<void(GLuint)> prepare_ = [](GLuint) {};
};
INSTANTIATE_TEST_SUITE_P(Each, NameReuse, all_owners(), owner_name);

TEST_P(NameReuse, IsRefused) {
    for (const bool new_has_owner : {false, true}) {
        EXPECT_TRUE(notices_replacement(nullptr, nullptr, new_has_owner));
        EXPECT_TRUE(notices_replacement("mine", nullptr, new_has_owner));
    }
}

TEST_P(NameReuse, WithLabelsOfTheUsersNeverReachesTheDeadObject) {
    for (const char* old_label : {static_cast<const char*>(nullptr), "mine", "other"}) {
        for (const bool new_has_owner : {false, true}) {
            const bool noticed = notices_replacement(old_label, "mine", new_has_owner);
            // A registered texture that has lost both its label and its mark is known to be
            // another.
            const bool has_proof = name_space() == GL_TEXTURE && route() == Route::direct &&
                                   !new_has_owner &&
                                   (old_label == nullptr || std::string_view{old_label} != "mine");
            EXPECT_TRUE(noticed || !has_proof);
        }
    }
}

TEST_P(NameReuse, IsNotSuspectedOfAnObjectThatIsLabelled) {
    Subject subject = make_subject();
    for (const char* label : {"first", "second"}) {
        set_label(subject, label);
        EXPECT_TRUE(subject.round_trips(stream()));
        EXPECT_TRUE(subject.round_trips(stream()));
        EXPECT_EQ(label_of(subject), label);
    }
    subject.make_owner({.route = route()});
    EXPECT_TRUE(subject.round_trips(stream()));
    subject.destroy_owner();
    EXPECT_EQ(label_of(subject), "second");
}

TEST_P(NameReuse, IsNotSuspectedOfOrdinaryChanges) {
    Subject subject = make_subject();
    set_label(subject, "mine");
    if (kind() == Kind::buffer) subject.resize(2);  // This orphans the storage and keeps the size.
    for (int frame = 0; frame < 3; ++frame) {
        EXPECT_TRUE(subject.round_trips(stream()));
        if (name_space() != GL_TEXTURE) continue;
        // Engines apply their whole sampler state, defaults included.
        if (kind() != Kind::rectangle)
            glTextureParameteri(subject.name(), GL_TEXTURE_MIN_LOD, -1000);
        glTextureParameteri(subject.name(), GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
    }
}

TEST_P(NameReuse, IsNoticedWhateverSamplerStateBothObjectsHave) {
    if (name_space() != GL_TEXTURE || kind() == Kind::rectangle) {
        EXPECT_TRUE(notices_replacement(nullptr, nullptr, false));
        return;
    }
    for (const float lod : {0.0F, -1e30F}) {
        prepare_ = [lod](GLuint name) {
            glTextureParameterf(name, GL_TEXTURE_MIN_LOD, lod);
            glTextureParameteri(name, GL_TEXTURE_COMPARE_FUNC, GL_ALWAYS);
        };
        EXPECT_TRUE(notices_replacement(nullptr, nullptr, false));
    }
}

TEST_P(NameReuse, IsFollowedByRefresh) {
    Subject old = make_subject();
    old.gl_object().reset();
    const Subject successor{kind(), std::nullopt};
    EXPECT_TRUE(refuses(Reason::object_deleted, {"reallocate()"}, [&] { old.touch(stream()); }));
    old.owner().refresh();
    expect_owner_writes_into(old, successor);
}

using Orphaning = RouteTest;
INSTANTIATE_TEST_SUITE_P(On, Orphaning, both_routes(), route_name);

TEST_P(Orphaning, LosesNothingAndNeedsNoRefresh) {
    for (const bool labelled : {false, true}) {
        const GlBuffer object{1 << 16};
        if (labelled) glObjectLabel(GL_BUFFER, object.name(), -1, "mine");
        const Buffer<std::byte> buffer{object.name(), options()};
        for (unsigned frame = 0; frame < 20; ++frame) {
            if (frame % 4 == 3) glInvalidateBufferData(object.name());
            glNamedBufferData(object.name(), 1 << 16, pattern(1 << 16, frame).data(),
                              GL_STREAM_DRAW);
            ScopedMap mapped{stream(), buffer};
            ASSERT_TRUE(same_bytes(from_device(stream(), mapped.span(buffer).data(), 1 << 16),
                                   pattern(1 << 16, frame)));
            to_device(stream(), mapped.span(buffer).data(), pattern(1 << 16, frame + 100));
            mapped.unmap();
            ASSERT_TRUE(same_bytes(object.read(), pattern(1 << 16, frame + 100)));
        }
    }
    for (const std::string& message : messages().take())
        EXPECT_TRUE(mentions(message, {"debug label"}));
}

}  // namespace
}  // namespace glcu::test
