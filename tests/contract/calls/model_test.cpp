// Random sequences of calls, checked against a model that knows only what each object holds.

#include <algorithm>
#include <array>
#include <random>
#include <vector>

#include "contract/subject.hpp"

namespace glcu::test {
namespace {

class Model {
public:
    Model(cudaStream_t stream, std::uint32_t seed) : stream_{stream}, random_{seed} {}

    void step() {
        Slot& slot = slots_.at(pick(slots_.size()));
        switch (pick(10)) {
            case 0: return create(slot);
            case 1: return resize(slot);
            case 2: return move(slot);
            case 3: return pick(2) == 0 ? delete_object(slot) : destroy_owner(slot);
            case 4:
            case 5: return map();
            case 6: return unmap(pick(guards_.size()));
            default: return use(slot, pick(guards_.size()));
        }
    }

    void finish() {
        for (std::size_t guard = 0; guard < guards_.size(); ++guard) unmap(guard);
    }

private:
    struct Slot {
        std::optional<Subject> subject;
        Bytes contents;
        bool has_object = false;
        bool has_owner = false;
        std::optional<std::size_t> guard;
    };

    std::size_t pick(std::size_t count) { return random_() % count; }

    void create(Slot& slot) {
        if (slot.guard) return;
        const Options options{.route = pick(2) == 0 ? Route::direct : Route::copy};
        slot.subject.emplace(all_kinds.at(pick(all_kinds.size())), options);
        slot.contents = pattern(slot.subject->size_bytes());
        slot.has_object = slot.has_owner = true;
    }

    void resize(Slot& slot) {
        if (!slot.has_object || slot.guard) return;
        slot.subject->resize(static_cast<int>(pick(4)) + 1);
        slot.contents = pattern(slot.subject->size_bytes());
        // An owner cannot detect new storage that has the same size as the old.
        if (slot.has_owner && slot.subject->owner_size_bytes() == slot.contents.size()) {
            slot.subject->owner().refresh();
        }
    }

    static void move(Slot& slot) {
        if (slot.has_owner) slot.subject->move_owner();
    }

    static void delete_object(Slot& slot) {
        if (!slot.has_object || slot.guard) return;
        slot.subject->gl_object().reset();
        slot.has_object = false;
    }

    static void destroy_owner(Slot& slot) {
        if (slot.has_owner) slot.subject->destroy_owner();
        slot.has_owner = false;
    }

    void map() {
        const std::size_t guard = pick(guards_.size());
        unmap(guard);
        std::vector<Slot*> chosen;
        std::vector<Resource*> owners;
        std::optional<Reason> refusal;
        for (Slot& slot : slots_) {
            // Once GL has recycled its name, a deleted object looks like a resized one.
            if (slot.has_owner && !slot.has_object && slot.subject->name_exists()) {
                destroy_owner(slot);
            }
            const bool faulty = slot.guard || !slot.has_object;
            // With two mistakes in one call, the error could name either of them.
            if (!slot.has_owner || pick(faulty ? 4 : 2) != 0 || (faulty && refusal)) continue;
            if (faulty) refusal = slot.guard ? Reason::already_mapped : Reason::object_deleted;
            chosen.push_back(&slot);
            // A deleted object is mapped first, because handling the resize of another object could
            // reuse its GL name.
            owners.insert(slot.has_object ? owners.end() : owners.begin(), &slot.subject->owner());
        }
        const auto open = [&] { guards_.at(guard).emplace(stream_, owners); };
        if (refusal) {
            EXPECT_TRUE(refuses(*refusal, {}, open));
            return;
        }
        open();
        for (Slot* slot : chosen) slot->guard = guard;
    }

    void use(Slot& slot, std::size_t guard) {
        std::optional<ScopedMap>& mapped = guards_.at(guard);
        if (!slot.has_owner || !mapped) return;
        if (slot.guard != guard) {
            EXPECT_TRUE(refuses(Reason::not_in_map, {}, [&] { slot.subject->view(*mapped); }));
        } else if (pick(2) == 0) {
            EXPECT_TRUE(same_bytes(slot.subject->read(*mapped, stream_), slot.contents));
        } else {
            slot.contents = pattern(slot.contents.size(), static_cast<std::uint32_t>(random_()));
            slot.subject->write(*mapped, stream_, slot.contents);
        }
    }

    void unmap(std::size_t guard) {
        guards_.at(guard).reset();
        for (Slot& slot : slots_) {
            if (slot.guard != guard) continue;
            slot.guard.reset();
            EXPECT_TRUE(same_bytes(slot.subject->download(), slot.contents))
                << slot.subject->label();
        }
    }

    cudaStream_t stream_;
    std::mt19937 random_;
    std::array<Slot, 4> slots_;
    std::array<std::optional<ScopedMap>, 2> guards_;
};

class Sequences : public ContractTest, public testing::WithParamInterface<std::uint32_t> {};
INSTANTIATE_TEST_SUITE_P(Seed, Sequences, testing::Range(0U, 6U));

TEST_P(Sequences, AgreeWithTheModel) {
    Model model{stream(), GetParam()};
    for (int step = 0; step < 600 && !HasFailure(); ++step) {
        SCOPED_TRACE(testing::Message() << "step " << step);
        model.step();
    }
    model.finish();
}

}  // namespace
}  // namespace glcu::test
