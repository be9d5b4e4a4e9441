#pragma once

#include <array>
#include <memory>
#include <optional>
#include <tuple>

#include "contract/contract_test.hpp"

namespace glcu::test {

enum class Kind { buffer, texture_2d, rectangle, texture_3d, array, cube, renderbuffer };

inline constexpr std::array all_kinds{Kind::buffer,      Kind::texture_2d, Kind::rectangle,
                                      Kind::texture_3d,  Kind::array,      Kind::cube,
                                      Kind::renderbuffer};

/// The owner of `uchar4`s that suits `kind`.
std::unique_ptr<Resource> make_owner(Kind kind, GLuint name, Options options);

/// A resizable GL object of `uchar4`s with its owner, so that one test can serve every kind.
class Subject {
public:
    /// The object starts with pattern(size_bytes()).
    Subject(Kind kind, Options options);
    /// The object alone, until make_owner().
    Subject(Kind kind, std::nullopt_t no_owner);

    // The GL side
    [[nodiscard]] GlObject& gl_object();
    [[nodiscard]] GLuint name() const { return name_; }
    /// Whether any GL object of this kind has the name now.
    [[nodiscard]] bool name_exists() const;
    /// How messages name the object.
    [[nodiscard]] std::string label() const;
    [[nodiscard]] std::size_t size_bytes() const;
    /// Reallocates the storage and fills it with pattern(size_bytes()). Each scale has its own
    /// size.
    void resize(int scale);
    void upload(std::span<const std::byte> bytes) const;
    [[nodiscard]] Bytes download() const;

    // The owner
    [[nodiscard]] Resource& owner() const { return *owner_; }
    /// The size that the owner reports.
    [[nodiscard]] std::size_t owner_size_bytes() const;
    /// Moves the owner to a new address, and returns the moved-from owner.
    std::unique_ptr<Resource> move_owner();
    void move_assign_owner(Subject& from);
    void make_owner(Options options);
    void destroy_owner() { owner_.reset(); }

    // Access through a view from `mapped`
    void write(ScopedMap& mapped, cudaStream_t stream, std::span<const std::byte> bytes) const;
    [[nodiscard]] Bytes read(ScopedMap& mapped, cudaStream_t stream) const;
    /// Asks for a view and does nothing with it.
    void view(ScopedMap& mapped) const;

    /// Whether, in one map, CUDA reads what GL wrote, and GL afterwards reads what CUDA wrote.
    [[nodiscard]] testing::AssertionResult round_trips(cudaStream_t stream) const;

    /// Maps and unmaps.
    void touch(cudaStream_t stream) const;

private:
    Kind kind_;
    std::optional<GlBuffer> buffer_;
    std::optional<GlTexture> texture_;
    GLuint name_;
    std::unique_ptr<Resource> owner_;
};

using KindAndRoute = std::tuple<Kind, Route>;

/// A test that runs for each kind of owner on each route.
class OwnerTest : public ContractTest, public testing::WithParamInterface<KindAndRoute> {
protected:
    static Kind kind() { return std::get<Kind>(GetParam()); }
    static Route route() { return std::get<Route>(GetParam()); }
    static Subject make_subject(Access access = Access::read_write) {
        return {kind(), {.access = access, .route = route()}};
    }
};

std::string owner_name(const testing::TestParamInfo<KindAndRoute>& info);
inline auto all_owners() { return testing::Combine(testing::ValuesIn(all_kinds), both_routes()); }

}  // namespace glcu::test
