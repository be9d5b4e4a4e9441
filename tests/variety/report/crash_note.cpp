#include "variety/report/crash_note.hpp"

#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <utility>

namespace glcu::test::variety {
namespace {

constexpr std::array fatal_signals{SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGTERM, SIGALRM};

std::array<struct sigaction, fatal_signals.size()> earlier_actions;
std::function<std::string()> describe_crash;

void restore_actions() {
    for (std::size_t i = 0; i < fatal_signals.size(); ++i) {
        sigaction(fatal_signals[i], &earlier_actions[i], nullptr);
    }
}

/// This allocates, which a signal handler should not. The process is ending anyway, and the alarm
/// ends it if the allocator is stuck.
void on_fatal_signal(int signal) {
    restore_actions();
    alarm(10);
    std::fprintf(stderr, "Signal %d %s\n", signal, describe_crash().c_str());
    std::raise(signal);
}

}  // namespace

CrashNote::CrashNote(std::function<std::string()> describe) {
    describe_crash = std::move(describe);
    struct sigaction action{};
    action.sa_handler = on_fatal_signal;
    action.sa_flags = SA_NODEFER;
    for (std::size_t i = 0; i < fatal_signals.size(); ++i) {
        sigaction(fatal_signals[i], &action, &earlier_actions[i]);
    }
}

CrashNote::~CrashNote() {
    alarm(0);
    restore_actions();
    describe_crash = nullptr;
}

void CrashNote::still_running() { alarm(60); }

}  // namespace glcu::test::variety
