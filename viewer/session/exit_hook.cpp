#include "viewer/session/exit_hook.hpp"

#include <pthread.h>

#include <cstdlib>
#include <mutex>
#include <set>

namespace glcu::viewer {
namespace {

struct Hooks {
    std::mutex mutex;
    std::set<const std::function<void()>*> functions;
};

/// It is never destroyed, because a static Viewer may be destroyed after it.
Hooks& hooks() {
    static Hooks* const all = [] {
        pthread_atfork([] { hooks().mutex.lock(); }, [] { hooks().mutex.unlock(); },
                       [] {
                           hooks().functions.clear();
                           hooks().mutex.unlock();
                       });
        return new Hooks;
    }();
    return *all;
}

void run_hooks() {
    const std::lock_guard lock{hooks().mutex};
    for (const auto* function : hooks().functions) (*function)();
}

}  // namespace

ExitHook::ExitHook(std::function<void()> function) : function_{std::move(function)} {
    move_to_front();
    const std::lock_guard lock{hooks().mutex};
    hooks().functions.insert(&function_);
}

ExitHook::~ExitHook() {
    const std::lock_guard lock{hooks().mutex};
    hooks().functions.erase(&function_);
}

void ExitHook::move_to_front() { std::atexit(run_hooks); }

}  // namespace glcu::viewer
