#include "viewer/session/inbox.hpp"

#include <algorithm>

namespace glcu::viewer {
namespace {

/// Up to this size, a copy takes about as long as deciding to skip it.
constexpr std::size_t always_copied_bytes = std::size_t{1} << 20U;

/// A few calls in a row are a program that shows one thing after another, and not yet a loop.
constexpr int always_copied_calls = 3;

constexpr std::chrono::milliseconds settling_time{250};

}  // namespace

Overtake Inbox::overtaking(std::size_t bytes, const ShowOptions& options, const Mailbox& mailbox) {
    const Clock::time_point now = Clock::now();
    burst_ = now - last_call_ < interval_ ? std::min(burst_ + 1, always_copied_calls) : 0;
    // A window that is paused or minimised takes no frames, and should find a recent one
    // afterwards.
    if (options.force || bytes <= always_copied_bytes || burst_ < always_copied_calls ||
        now - last_copied_ > settling_time) {
        last_copied_ = now;
        return Overtake::always;
    }
    // While the host runs ahead of the stream, a frame that nothing follows ends the loop.
    return mailbox.backlog() > 1 ? Overtake::if_last : Overtake::never;
}

void Inbox::post(Processor& processor, cudaStream_t stream, const Source& source,
                 const ShowOptions& options) {
    const std::size_t bytes = Mailbox::bytes_for(source);
    std::unique_lock lock{mutex_};
    std::shared_ptr<Mailbox> mailbox = mailboxes_.empty() ? nullptr : mailboxes_.back();
    lock.unlock();

    const bool fits =
        mailbox && &mailbox->processor() == &processor && bytes <= mailbox->slot_bytes();
    if (!fits) {
        // An array that has grown once is likely to grow again.
        const std::size_t grown = mailbox ? std::min(mailbox->slot_bytes(), bytes) * 3 / 2 : 0;
        mailbox = std::make_unique<Mailbox>(processor, std::max(bytes, grown));
    }
    const Overtake overtake = overtaking(bytes, options, *mailbox);

    // The options must be in place before the frame can arrive.
    lock.lock();
    options_ = options;
    lock.unlock();
    mailbox->post(stream, source, calls_ + 1, overtake);
    lock.lock();
    if (!fits) mailboxes_.push_back(std::move(mailbox));
    ++calls_;
    last_call_ = Clock::now();
}

std::optional<Delivery> Inbox::collect() {
    std::vector<std::shared_ptr<Mailbox>> outgrown;  // Freed after the lock is released.
    std::unique_lock lock{mutex_};
    const auto newest =
        std::ranges::find_if(mailboxes_.rbegin(), mailboxes_.rend(), &Mailbox::has_news);
    if (newest == mailboxes_.rend()) return std::nullopt;
    Delivery delivery{*newest};
    outgrown.assign(mailboxes_.begin(), newest.base() - 1);
    mailboxes_.erase(mailboxes_.begin(), newest.base() - 1);
    lock.unlock();

    delivery.mailbox->processor().enter();
    delivery.header = delivery.mailbox->take();
    lock.lock();
    delivery.options = options_;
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
    const bool settled = Clock::now() - last_call_ > settling_time &&
                         std::ranges::none_of(mailboxes_, [](const auto& mailbox) {
                             return mailbox->backlog() > 0 || mailbox->has_news();
                         });
    return settled ? calls_ : 0;
}

Processor* Inbox::processor() const {
    const std::lock_guard lock{mutex_};
    return mailboxes_.empty() ? nullptr : &mailboxes_.back()->processor();
}

}  // namespace glcu::viewer
