#pragma once

#include <functional>
#include <string>

namespace glcu::test::variety {

/// While this lives, a crash, a hang or a request to terminate first prints the text from
/// `describe` to standard error. Otherwise a crash in a driver would lose the whole run's findings.
/// Notes do not nest.
class CrashNote {
public:
    explicit CrashNote(std::function<std::string()> describe);
    CrashNote(const CrashNote&) = delete;
    CrashNote& operator=(const CrashNote&) = delete;
    ~CrashNote();

    /// The process counts as hung if this is not called again within a minute.
    static void still_running();
};

}  // namespace glcu::test::variety
