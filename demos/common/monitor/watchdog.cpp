#include "common/monitor/watchdog.hpp"

#include "common/program.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <condition_variable>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <sstream>
#include <utility>

namespace demo {
namespace {

constexpr std::chrono::milliseconds watchdog_tick{100};

std::atomic<std::uint64_t> progress_reports = 0;
std::atomic<int> active_pauses = 0;

/// Whether another thread is running, or is waiting for a core or for the disk. Unlike processor
/// time, this does not depend on how loaded the machine is.
bool another_thread_is_busy() {
    const std::string self = std::to_string(gettid());
    std::error_code error;
    for (std::filesystem::directory_iterator task{"/proc/self/task", error}, end;
         !error && task != end; task.increment(error)) {
        if (task->path().filename() == self) continue;
        std::string line;
        std::getline(std::ifstream{task->path() / "stat"}, line);
        // The state follows the thread's name, which is in parentheses.
        const std::size_t name_end = line.rfind(')');
        if (name_end == std::string::npos) continue;
        const std::string state = line.substr(name_end, 3);
        if (state == ") R" || state == ") D") return true;
    }
    return static_cast<bool>(error);  // Without /proc, assume that the renderer is at work.
}

void watch(const std::stop_token& stop, Watchdog::Seconds timeout, bool software_renderer) {
    std::mutex mutex;
    std::condition_variable_any wake;
    std::unique_lock lock{mutex};
    std::uint64_t seen = progress_reports;
    // Ticks are counted instead of reading a clock, so time spent suspended or stopped in a
    // debugger does not count.
    std::chrono::milliseconds stalled{0};
    while (!wake.wait_for(lock, stop, watchdog_tick, [&] { return stop.stop_requested(); })) {
        if (const std::uint64_t now = progress_reports;
            std::exchange(seen, now) != now || active_pauses > 0) {
            stalled = {};
        } else if (!software_renderer || !another_thread_is_busy()) {
            stalled += watchdog_tick;
        }
        if (stalled < timeout) continue;
        std::ostringstream cause;
        cause << "it has finished no work for " << timeout.count()
              << " s; if frames really take that long, set GLCU_DEMO_TIMEOUT to more seconds";
        exit_with_lost_context(cause.str());
    }
}

}  // namespace

void exit_with_lost_context(const std::string& cause) noexcept {
    static std::mutex one_message;
    const std::scoped_lock lock{one_message};
    std::fflush(stdout);
    std::fprintf(stderr, "%s: the OpenGL context is lost: %s\n", program_invocation_short_name,
                 cause.c_str());
    std::_Exit(exit_code::unavailable);
}

Watchdog::Watchdog(Seconds timeout, bool software_renderer)
    : thread_{watch, timeout, software_renderer} {}

void Watchdog::report_progress() noexcept { ++progress_reports; }

Watchdog::Pause::Pause() noexcept { ++active_pauses; }

Watchdog::Pause::~Pause() {
    report_progress();
    --active_pauses;
}

}  // namespace demo
