#include "variety/frames.hpp"

#include <cstdlib>
#include <cstring>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "variety/gl/subject.hpp"

namespace glcu::test::variety {
namespace {

/// Ends a case early.
struct Ended : std::exception {
    explicit Ended(Outcome how) : outcome{std::move(how)} {}
    Outcome outcome;
};

Outcome wrong(std::string_view kind, std::string detail) {
    return {Verdict::wrong, std::string{kind}, std::move(detail)};
}

/// Clears GL's errors, and describes the first.
std::string take_gl_error() {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR) return {};
    // GL keeps one flag for each kind of error.
    for (int kind = 0; kind < 8; ++kind) glGetError();
    std::ostringstream text;
    text << "0x" << std::hex << error;
    return text.str();
}

/// One run of a case, with an owner or in GL alone.
class Run {
public:
    Run(const Bench& bench, const Case& drawn, Planted planted, bool has_owner)
        : bench_{bench},
          case_{drawn},
          planted_{planted},
          has_owner_{has_owner},
          schedule_{drawn.seed, 2},
          cuda_dice_{drawn.seed, 3},
          free_memory_{bench.host_memory} {}

    Outcome outcome() {
        try {
            run_frames();
        } catch (const Ended& ended) {
            outcome_ = ended.outcome;
        } catch (const Error& error) {
            outcome_ = judge(case_, error);
            outcome_.detail = place() + outcome_.detail;
        } catch (const std::exception& error) {
            outcome_ = wrong(symptom::exception, place() + error.what());
        }
        compare_cuda_reads();
        owner_.reset();
        subject_.reset();
        check_leftovers();
        outcome_.taken = taken_;
        return outcome_;
    }

private:
    /// Bytes that CUDA reads. They are compared at the end, since waiting for the stream in every
    /// frame would hide a fault in the ordering.
    struct CudaRead {
        std::string place;
        Box box;
        std::span<const std::byte> actual;
        Bytes expected;
    };

    [[nodiscard]] std::string place() const {
        return frame_ == 0 ? "at the start: " : "frame " + std::to_string(frame_) + ": ";
    }

    [[noreturn]] void end(std::string_view kind, const std::string& detail) const {
        throw Ended{wrong(kind, place() + detail)};
    }

    void require_no_gl_error(const char* step) const {
        const std::string error = take_gl_error();
        if (!error.empty()) end(symptom::gl_error, error + " from " + step);
    }

    void reach(Moment moment) {
        subject_->reach(moment);
        require_no_gl_error("binding, attaching, mapping or making a handle");
    }

    void run_frames() {
        subject_ = std::holds_alternative<BufferCase>(case_.object)
                       ? make_buffer_subject(case_, bench_.shaders, has_owner_)
                       : make_image_subject(case_, bench_.shaders);
        if (case_.filled_before_owner) subject_->fill();
        require_no_gl_error("making the object");
        reach(Moment::before_owner);
        if (has_owner_) {
            owner_ = subject_->make_owner();
            check_owner("making the owner");
        }
        reach(Moment::after_owner);
        if (!case_.filled_before_owner && !(case_.cuda_writes_first && has_owner_))
            subject_->fill();
        for (frame_ = 1; frame_ <= case_.frames; ++frame_) {
            const bool last = frame_ == case_.frames;
            if (frame_ > 1) write_in_gl();
            if (last && planted_ == Planted::stale_for_cuda) plant_stale_model();
            require_no_gl_error("GL's writes");
            if (has_owner_) hand_to_cuda(last && planted_ == Planted::bit_from_cuda);
            if (last && planted_ == Planted::bit_outside) plant_bit_outside();
            if (last || case_.checks_every_frame || !has_owner_) read_in_gl();
        }
        frame_ = case_.frames;
    }

    void check_owner(const char* step) {
        taken_ = owner_->resource().route();
        require_no_gl_error(step);
        const Route asked = case_.options.route;
        if (asked == Route::automatic ? taken_ == Route::copy && !may_need_copying(case_)
                                      : taken_ != asked) {
            end(symptom::wrong_route, std::string{"after "} + step);
        }
        const auto text = [](Owner::Shape shape) {
            return to_text(shape.extent) + " in " + std::to_string(shape.levels) + " levels";
        };
        const std::string actual = text(owner_->shape());
        const std::string expected = text(subject_->owner_shape());
        if (actual != expected) end(symptom::shape, actual + " for " + expected);
    }

    void write_in_gl() {
        if (frame_ == 2) reach(Moment::after_first_frame);
        Resource* resource = owner_ ? &owner_->resource() : nullptr;
        if (case_.interlude == Interlude::invalidate || case_.interlude == Interlude::new_storage) {
            subject_->renew(case_.interlude, resource);
            return;
        }
        if (case_.interlude == Interlude::refresh && resource != nullptr) resource->refresh();
        // After a frame without writes, CUDA must find what it left.
        if (schedule_.chance(85)) subject_->write();
    }

    void hand_to_cuda(bool flip_bit) {
        const bool discards = case_.options.access == Access::write_discard;
        ScopedMap mapped{bench_.stream, owner_->resource()};
        check_owner("the map");
        for (StoredLevel& level : subject_->levels()) {
            if (level.stray && discards) level.model.make_undefined();
            if (level.owner_level < 0) continue;
            try {
                if (!discards) read_in_cuda(mapped, level);
                if (!case_.read_only) write_in_cuda(mapped, level, flip_bit);
            } catch (const Error& error) {
                // The other levels are still checked when one is refused.
                outcome_ = judge(case_, error, level.owner_level);
                if (outcome_.verdict == Verdict::wrong) throw Ended{outcome_};
                if (discards) level.model.make_undefined();
            }
        }
        mapped.unmap();
        require_no_gl_error("the unmap");
    }

    std::span<std::byte> take_memory(std::size_t size) {
        if (size > free_memory_.size()) throw std::length_error{"the case needs more host memory"};
        return std::exchange(free_memory_, free_memory_.subspan(size)).first(size);
    }

    void copy(const ScopedMap& mapped, cudaMemcpyKind kind, int level, const Box& box,
              std::span<std::byte> host) const {
        const cudaError_t status =
            owner_->copy(mapped, bench_.stream, kind, level, box, host.data());
        if (status == cudaSuccess) return;
        end(symptom::cuda_error,
            "copying level " + std::to_string(level) + " gave " + cudaGetErrorName(status));
    }

    void read_in_cuda(const ScopedMap& mapped, const StoredLevel& level) {
        const std::span<std::byte> actual = take_memory(level.model.size_of(level.owner_box));
        copy(mapped, cudaMemcpyDeviceToHost, level.owner_level, level.owner_box, actual);
        cuda_reads_.push_back({place() + "level " + std::to_string(level.owner_level) + ": ",
                               level.owner_box, actual,
                               level.model.read(level.owner_box.moved(level.first_layer))});
    }

    void write_in_cuda(const ScopedMap& mapped, StoredLevel& level, bool flip_bit) {
        const bool whole = case_.options.access == Access::write_discard || cuda_dice_.chance(30);
        const Box box = whole ? level.owner_box : box_inside(cuda_dice_, level.owner_box);
        const Bytes texels = random_bytes(cuda_dice_, level.model.size_of(box));
        const std::span<std::byte> source = take_memory(texels.size());
        std::memcpy(source.data(), texels.data(), texels.size());
        if (flip_bit) source.front() ^= std::byte{1};
        copy(mapped, cudaMemcpyHostToDevice, level.owner_level, box, source);
        level.model.write(box.moved(level.first_layer), texels);
    }

    void read_in_gl() {
        std::string outside;
        for (std::size_t i = 0; i < subject_->levels().size(); ++i) {
            const StoredLevel& level = subject_->levels()[i];
            if (!level.model.is_defined()) continue;
            const Bytes actual = subject_->read(i);
            require_no_gl_error("GL's reads");
            const std::string anywhere = difference(actual, level.model.read(level.box), level.box);
            if (anywhere.empty()) continue;
            const std::string detail = "stored level " + std::to_string(i) + ": " + anywhere;
            if (level.owner_level >= 0) {
                const Box box = level.owner_box.moved(level.first_layer);
                Level found = level.model;
                found.write(level.box, actual);
                if (found.read(box) != level.model.read(box)) end(symptom::gl_reads, detail);
            }
            outside = detail;
        }
        if (!outside.empty()) end(symptom::outside, outside);
    }

    /// A wrong read by CUDA comes before whatever else ended the case, so it takes its place.
    void compare_cuda_reads() {
        const cudaError_t status = cudaStreamSynchronize(bench_.stream);
        if (status != cudaSuccess) {
            outcome_ =
                wrong(symptom::cuda_error, std::string{"the stream: "} + cudaGetErrorName(status));
            return;
        }
        for (const CudaRead& read : cuda_reads_) {
            const std::string detail = difference(read.actual, read.expected, read.box);
            if (detail.empty()) continue;
            outcome_ = wrong(symptom::cuda_reads, read.place + detail);
            return;
        }
    }

    void check_leftovers() {
        const std::string gl_error = take_gl_error();
        const cudaError_t status = cudaGetLastError();
        const std::vector<std::string> messages = bench_.messages.take();
        if (outcome_.verdict == Verdict::wrong) return;
        const bool may_fall_back =
            case_.options.route == Route::automatic && may_need_copying(case_);
        if (!gl_error.empty()) {
            outcome_ = wrong(symptom::gl_error, gl_error + " from a refusal or a destructor");
        } else if (status != cudaSuccess) {
            outcome_ = wrong(symptom::cuda_error,
                             std::string{"left pending: "} + cudaGetErrorName(status));
        }
        for (const std::string& message : messages) {
            if (may_fall_back && message.find("copy route") != std::string::npos) continue;
            if (may_need_copying(case_) && message.find("copy on the GPU") != std::string::npos)
                continue;
            outcome_ = wrong(symptom::message, message);
        }
    }

    void plant_stale_model() {
        const std::vector<StoredLevel> before = subject_->levels();
        subject_->fill();
        subject_->levels() = before;
    }

    void plant_bit_outside() {
        for (StoredLevel& level : subject_->levels()) {
            if (level.owner_level >= 0 && level.first_layer == 0) continue;
            const Box corner{level.box.offset, {1, 1, 1}};
            Bytes texel = level.model.read(corner);
            texel.front() ^= std::byte{1};
            level.model.write(corner, texel);
        }
    }

    const Bench& bench_;
    const Case& case_;
    Planted planted_;
    bool has_owner_;
    Dice schedule_;
    Dice cuda_dice_;
    std::span<std::byte> free_memory_;
    std::unique_ptr<Subject> subject_;
    std::optional<Owner> owner_;
    std::optional<Route> taken_;
    std::vector<CudaRead> cuda_reads_;
    int frame_ = 0;
    Outcome outcome_;
};

}  // namespace

Outcome run_case(const Bench& bench, const Case& drawn, Planted planted) {
    const bool has_owner = std::getenv("GLCU_VARIETY_GL_ALONE") == nullptr;
    Outcome outcome = Run{bench, drawn, planted, has_owner}.outcome();
    if (outcome.verdict != Verdict::wrong || outcome.label == symptom::cuda_error) return outcome;
    const Outcome alone = Run{bench, drawn, Planted::nothing, false}.outcome();
    if (alone.verdict == Verdict::wrong) {
        outcome.label = symptom::gl_alone;
        outcome.detail = alone.label + ", " + alone.detail;
    }
    return outcome;
}

}  // namespace glcu::test::variety
