#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "variety/cases/case.hpp"
#include "variety/cases/model.hpp"
#include "variety/gl/shaders.hpp"
#include "variety/owner.hpp"

namespace glcu::test::variety {

/// One level of the storage: what it should hold, and which part of it the owner has.
struct StoredLevel {
    Level model;
    Box box;               ///< The texels that exist. Uncommitted pages lie outside it.
    int owner_level = -1;  ///< The owner's number for this level, or -1 if it does not have it.
    Box owner_box;         ///< The owner's texels, in the owner's coordinates.
    int first_layer = 0;   ///< The layer of the storage that is the owner's layer 0.
    bool stray = false;    ///< A level of the owner's texture that is not in its mip chain.
};

/// The GL side of a case: the objects, the calls that write and read them, and their model.
class Subject {
public:
    Subject() = default;
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    virtual ~Subject() = default;

    [[nodiscard]] virtual Owner make_owner() = 0;
    [[nodiscard]] virtual Owner::Shape owner_shape() const = 0;

    /// Does whatever the case does at this moment, such as mapping or attaching the object.
    virtual void reach(Moment moment) = 0;

    /// Writes the whole storage. Updates the model, as do the next two.
    virtual void fill() = 0;
    /// Writes some of the storage.
    virtual void write() = 0;
    /// Invalidates or reallocates the storage, and writes it again. `owner` may be null.
    virtual void renew(Interlude how, Resource* owner) = 0;

    /// What GL finds in the box of levels()[index].
    [[nodiscard]] virtual Bytes read(std::size_t index) = 0;

    [[nodiscard]] std::vector<StoredLevel>& levels() { return levels_; }

private:
    std::vector<StoredLevel> levels_;
};

/// Without `has_owner`, a plain buffer stands in for a SharedBuffer.
std::unique_ptr<Subject> make_buffer_subject(const Case& drawn, Shaders& shaders, bool has_owner);
std::unique_ptr<Subject> make_image_subject(const Case& drawn, Shaders& shaders);

}  // namespace glcu::test::variety
