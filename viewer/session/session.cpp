#include "viewer/session/session.hpp"

#include <unistd.h>

#include <algorithm>

namespace glcu::viewer {
namespace {

constexpr std::size_t most_panes = 36;

}  // namespace

Session::Session(const std::string& title, const ViewerOptions& options)
    : process_{getpid()}, interval_{interval_of(options)}, thread_{title, options} {}

bool Session::is_forked() const { return getpid() != process_; }

Processor& Session::cuda_processor(cudaStream_t stream) {
    constexpr const char* action = "show an array";
    if (detail::is_capturing(stream)) {
        detail::fail(Reason::stream_capturing,
                     "cannot show an array on a stream that is being captured; show it after "
                     "launching the graph");
    }
    if (!cuda_) {
        context_ = detail::CudaContext::current();
        cuda_ = make_cuda_processor([this] { thread_.attend_to_window(); });
        ExitHook::move_to_front();
    } else if (!context_->is_current()) {
        context_->fail_not_current("show an array in this viewer");
    }
    context_->require_stream(stream, action);
    return *cuda_;
}

void Session::show(cudaStream_t stream, const Source& unchecked, ShowOptions options) {
    if (thread_.is_stopping()) return;
    thread_.check();
    check_options(options);
    const Source source = checked(unchecked);

    const std::lock_guard lock{show_mutex_};
    std::vector<std::shared_ptr<Inbox>> inboxes = thread_.inboxes();
    const auto found = std::ranges::find(inboxes, options.name, &Inbox::name);
    const bool is_new = found == inboxes.end();
    if (is_new && inboxes.size() == most_panes) {
        detail::fail(Reason::out_of_capacity,
                     {"cannot show \"", options.name, "\": a viewer holds at most ", most_panes,
                      " names; reuse or remove one, or show a batch of images"});
    }
    const std::shared_ptr<Inbox> inbox =
        is_new ? std::make_unique<Inbox>(options.name, interval_) : *found;
    // Without a window, any frame may be the one that is saved.
    options.force = options.force || thread_.wait_until_closed({});

    // An empty array is nowhere, so it stays with the processor that has the pane's view.
    if (is_on_device(source).value_or(cuda_ && inbox->processor() == cuda_.get())) {
        // Allocating must not spoil a capture of some other stream.
        const detail::RelaxedCaptureScope relaxed;
        inbox->post(cuda_processor(stream), stream, source, options);
    } else {
        inbox->post(*host_, stream, source, options);
    }
    if (is_new) {
        inboxes.push_back(inbox);
        thread_.set_inboxes(std::move(inboxes));
    }
    thread_.announce_frame();
}

void Session::remove(const std::string& name) {
    const std::lock_guard lock{show_mutex_};
    std::vector<std::shared_ptr<Inbox>> inboxes = thread_.inboxes();
    std::erase_if(inboxes, [&](const auto& inbox) { return inbox->name() == name; });
    thread_.set_inboxes(std::move(inboxes));
}

void Session::with_newest_frames(const std::function<void(Stage&)>& work) {
    thread_.check();
    for (const auto& inbox : thread_.inboxes()) inbox->wait();
    thread_.run([&](Stage& stage) {
        stage.workspace().collect();
        work(stage);
    });
}

}  // namespace glcu::viewer
