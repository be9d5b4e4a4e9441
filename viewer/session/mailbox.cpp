#include "viewer/session/mailbox.hpp"

#include <new>

namespace glcu::viewer {
namespace {

constexpr std::size_t aligned(std::size_t bytes) { return (bytes + 255) / 256 * 256; }

Array describe(const AnyPixels& pixels) {
    return {pixels.data, pixels.type, pixels.extent, pixels.channels, pixels.strides.y < 0};
}

std::size_t bytes_of(const Array& array) {
    return aligned(array.element(0, array.channels) * element_size(array.type));
}

bool is_block(const AnyPixels& pixels) {
    const Strides own = pixels.strides;
    const Strides planar = detail::planar_strides(pixels.extent);
    return (pixels.extent.x == 1 || own.x == planar.x) &&
           (pixels.extent.y == 1 || own.y == planar.y) &&
           (pixels.extent.z == 1 || own.z == planar.z) &&
           (pixels.channels == 1 || own.channel == planar.channel) &&
           reinterpret_cast<std::uintptr_t>(pixels.data) % sizeof(uint4) == 0;
}

}  // namespace

std::size_t Mailbox::bytes_for(const Source& source) {
    return bytes_of(describe(source.first)) +
           (source.second ? bytes_of(describe(*source.second)) : 0);
}

Mailbox::Mailbox(Processor& processor, std::size_t slot_bytes)
    : processor_{&processor},
      slot_bytes_{aligned(slot_bytes)},
      memory_{processor.allocate(aligned(sizeof(Slots)) + (Slots::count * slot_bytes_))},
      signals_{processor.allocate_on_host(sizeof(Signals))},
      order_{processor.make_copy_order()} {
    new (signals_.on_host.get()) Signals{};
}

Mailbox::~Mailbox() {
    try {
        order_->wait([] { return false; });
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a lost context runs no more copies
    }
}

std::byte* Mailbox::slot(unsigned index) const {
    return static_cast<std::byte*>(memory_.get()) + aligned(sizeof(Slots)) + (index * slot_bytes_);
}

Word Mailbox::backlog() const {
    const Word finished = load_acquire(signals().finished);
    const Word queued = load_acquire(signals().queued);
    return queued > finished ? queued - finished : 0;
}

void Mailbox::wait() const {
    const Word wanted = load_acquire(signals().queued);
    order_->wait([&] { return load_acquire(signals().finished) >= wanted; });
}

void Mailbox::post(cudaStream_t stream, const Source& source, Word serial, Overtake overtake) {
    // If the stream has caught up, the host knows already what `BeginCopy` would decide.
    if (overtake == Overtake::never && backlog() == 0 && published() > taken_) return;

    const Word previous = load_acquire(signals().queued);
    std::vector<Job> jobs{BeginCopy{slots(), signals_for_jobs(), serial, overtake, previous == 0}};
    FrameHeader header{serial, source.kind};
    Array* described = header.arrays;
    std::byte* place = slot(0);
    for (const AnyPixels& pixels : source.arrays()) {
        *described = describe(pixels);
        jobs.emplace_back(CopyArray{slots(), *described, pixels.strides,
                                    static_cast<unsigned>(element_size(pixels.type)),
                                    is_block(pixels), place, slot_bytes_});
        place += bytes_of(*described++);
    }
    jobs.emplace_back(EndCopy{slots(), signals_for_jobs(), header});

    store_release(signals().queued, serial);
    try {
        order_->queue(stream, jobs);
    } catch (...) {
        store_release(signals().queued, previous);
        throw;
    }
}

FrameHeader Mailbox::take() {
    processor_->run(TakeFrame{slots(), signals_for_jobs()});
    processor_->finish();
    FrameHeader header = signals().header;
    header.arrays[0].data = slot(signals().front);
    header.arrays[1].data = slot(signals().front) + bytes_of(header.arrays[0]);
    taken_ = header.serial;
    return header;
}

}  // namespace glcu::viewer
