#include "viewer/session/inbox.hpp"

#include <algorithm>
#include <tuple>

namespace glcu::viewer {
namespace {

/// Up to this size, a copy takes about as long as deciding to skip it.
constexpr std::size_t always_copied_bytes = std::size_t{1} << 20U;

/// A few calls in a row are a program that shows one thing after another, and not yet a loop.
constexpr int always_copied_calls = 3;

constexpr std::chrono::milliseconds settling_time{250};

/// All but the name and `force`, in a form that can be compared.
auto settings_of(const ShowOptions& options) {
    const auto& [name, range, colors, view, level, spacing, orientation, point_size, yaw, pitch,
                 zoom, force] = options;
    const auto ends = range ? std::optional{std::pair{range->low, range->high}} : std::nullopt;
    return std::tuple{ends,      colors,      view,       level, spacing.x, spacing.y,
                      spacing.z, orientation, point_size, yaw,   pitch,     zoom};
}

}  // namespace

Overtake Inbox::overtaking(std::size_t bytes, bool force, const Mailbox& mailbox) {
    const Clock::time_point now = Clock::now();
    burst_ = now - last_call_ < interval_ ? std::min(burst_ + 1, always_copied_calls) : 0;
    // A window that is paused or minimised takes no frames, and should find a recent one
    // afterwards.
    if (force || bytes <= always_copied_bytes || burst_ < always_copied_calls ||
        now - last_copied_ > settling_time) {
        last_copied_ = now;
        return Overtake::always;
    }
    // While the host runs ahead of the stream, a frame that nothing follows ends the loop.
    return mailbox.backlog() > 1 ? Overtake::if_last : Overtake::never;
}

/// Notes the options of the next call, and returns whether they have changed.
bool Inbox::record(const ShowOptions& options) {
    // A call that threw has left its options here without being counted.
    if (!changes_.empty() && changes_.back().serial > calls_) changes_.pop_back();
    if (!changes_.empty() && settings_of(changes_.back().options) == settings_of(options)) {
        return false;
    }
    changes_.push_back({calls_ + 1, options});
    return true;
}

void Inbox::forget_before(Word serial) {
    oldest_wanted_ = std::max(oldest_wanted_, serial);
    while (changes_.size() > 1 && changes_[1].serial <= std::min(serial, calls_)) {
        changes_.pop_front();
    }
}

/// The mailbox with the newest frame, or null if no frame is waiting.
std::shared_ptr<Mailbox> Inbox::newest() const {
    const auto found = std::ranges::max_element(mailboxes_, {}, &Mailbox::published);
    return found != mailboxes_.end() && (*found)->published() >= oldest_wanted_ ? *found : nullptr;
}

void Inbox::post(Processor& processor, cudaStream_t stream, const Source& source,
                 const ShowOptions& options) {
    const std::size_t bytes = Mailbox::bytes_for(source);
    const auto is_here = [&](const auto& each) { return &each->processor() == &processor; };
    // If this mailbox is outgrown, it is freed after the lock is released.
    std::shared_ptr<Mailbox> previous;
    std::unique_lock lock{mutex_};
    if (const auto found = std::ranges::find_if(mailboxes_, is_here); found != mailboxes_.end()) {
        previous = *found;
    }
    const bool moves = !previous || previous != mailboxes_.back();
    // The options must be in place before the frame can arrive.
    const bool changes = record(options);
    lock.unlock();

    std::shared_ptr<Mailbox> mailbox = previous;
    if (!previous || bytes > previous->slot_bytes()) {
        // An array that has grown once is likely to grow again.
        const std::size_t grown = previous ? previous->slot_bytes() * 3 / 2 : 0;
        mailbox = std::make_unique<Mailbox>(processor, std::max(bytes, grown));
    }
    // Options arrive only with their own frame, so a call that changes them is not skipped.
    mailbox->post(stream, source, calls_ + 1,
                  overtaking(bytes, options.force || moves || changes, *mailbox));

    lock.lock();
    std::erase_if(mailboxes_, is_here);
    mailboxes_.push_back(std::move(mailbox));
    ++calls_;
    last_call_ = Clock::now();
    if (const auto waiting = newest(); waiting && !taking_) forget_before(waiting->published());
}

std::optional<Delivery> Inbox::collect() {
    std::vector<std::shared_ptr<Mailbox>> superseded;  // Freed after the lock is released.
    std::unique_lock lock{mutex_};
    Delivery delivery{newest()};
    if (!delivery.mailbox) return std::nullopt;
    const auto found = std::ranges::find(mailboxes_, delivery.mailbox);
    superseded.assign(mailboxes_.begin(), found);
    mailboxes_.erase(mailboxes_.begin(), found);
    taking_ = true;
    lock.unlock();

    try {
        delivery.mailbox->processor().enter();
        delivery.header = delivery.mailbox->take();
    } catch (...) {
        lock.lock();
        taking_ = false;
        throw;
    }
    lock.lock();
    taking_ = false;
    const Word serial = delivery.header.serial;
    forget_before(serial);
    oldest_wanted_ = serial + 1;
    // The frame can arrive before its call has returned.
    const bool is_next = changes_.size() > 1 && changes_[1].serial <= serial;
    delivery.options = changes_[is_next ? 1 : 0].options;
    return delivery;
}

void Inbox::wait() const {
    std::unique_lock lock{mutex_};
    const std::vector<std::shared_ptr<Mailbox>> mailboxes = mailboxes_;
    lock.unlock();
    for (const auto& mailbox : mailboxes) mailbox->wait();
}

Word Inbox::calls() const {
    const std::lock_guard lock{mutex_};
    return calls_;
}

Word Inbox::calls_if_settled() const {
    const std::lock_guard lock{mutex_};
    const bool settled =
        Clock::now() - last_call_ > settling_time &&
        std::ranges::none_of(mailboxes_, [this](const auto& mailbox) {
            return mailbox->backlog() > 0 || mailbox->published() >= oldest_wanted_;
        });
    return settled ? calls_ : 0;
}

Processor* Inbox::processor() const {
    const std::lock_guard lock{mutex_};
    return mailboxes_.empty() ? nullptr : &mailboxes_.back()->processor();
}

}  // namespace glcu::viewer
