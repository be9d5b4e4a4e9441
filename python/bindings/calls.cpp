#include "bindings/calls.hpp"

#include <atomic>
#include <chrono>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include <glcu/detail/base/shutdown.hpp>
#include <glcu/error.hpp>
#include <glcu/message.hpp>

#include "core/context.hpp"

namespace glcu::python {
namespace {

/// What threads without the GIL have left for one that has it.
struct Mailbox {
    std::mutex mutex;
    std::vector<PyObject*> references;
    std::vector<std::string> messages;
    std::set<std::string> notices;  ///< Those that have been given, and are not repeated.
};

Mailbox& mailbox() {
    static auto* const instance = new Mailbox;
    return *instance;
}

std::atomic<int> running_calls{0};

void post_message(std::string_view message) {
    const std::lock_guard lock{mailbox().mutex};
    const bool is_notice = message.starts_with("taking the copy route");
    if (is_notice && !mailbox().notices.emplace(message).second) return;
    mailbox().messages.emplace_back(message);
}

/// Runs after the interpreter has shut down. A daemon thread may still be inside a driver, which
/// must not be unloaded under it.
void wait_for_running_calls() {
    using namespace std::chrono_literals;
    for (int waits = 0; running_calls > 0 && !detail::is_forked_child() && waits < 10'000; ++waits)
        std::this_thread::sleep_for(1ms);
}

/// Python before 3.14 ends a daemon thread that asks for the GIL during exit, by unwinding its
/// stack. That would abort the process, so such a thread sleeps here instead, as later versions do.
void retake_gil(PyThreadState* thread) {
    struct Sleeper {
        bool is_unwinding = true;
        ~Sleeper() {
            while (is_unwinding) std::this_thread::sleep_for(std::chrono::hours{1});
        }
    } sleeper;
    PyEval_RestoreThread(thread);
    sleeper.is_unwinding = false;
}

/// PyGILState_Check() is not in the stable ABI, and always says yes once there has been a
/// subinterpreter.
bool holds_gil() {
#if PY_VERSION_HEX >= 0x030C0000
    return PyThreadState_GetDict() != nullptr;  // Only a thread that holds the GIL gets one.
#else
    const PyThreadState* holder = _PyThreadState_UncheckedGet();
    return holder != nullptr && holder == PyGILState_GetThisThreadState();
#endif
}

nb::object from_errors_module(const char* name) {
    return nb::module_::import_("glcu._errors").attr(name);
}

/// A driver's strings need not be valid UTF-8.
nb::object decoded(std::string_view text) {
    return nb::bytes{text.data(), text.size()}.attr("decode")("utf-8", "replace");
}

void translate(const std::exception_ptr& exception, void* /*payload*/) {
    try {
        std::rethrow_exception(exception);
    } catch (const Error& error) {
        const nb::object raised = from_errors_module("error_from_library")(
            static_cast<int>(error.reason()), decoded(error.what()),
            static_cast<int>(error.cuda_status()));
        PyErr_SetObject(raised.type().ptr(), raised.ptr());
    }
}

}  // namespace

void install_handlers() {
    // Objects that are alive at exit are left to the operating system on purpose.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(translate);
    set_message_handler(post_message);
    Py_AtExit(wait_for_running_calls);
}

void run_without_gil(const std::function<void()>& work) {
    std::exception_ptr failure;
    ++running_calls;
    PyThreadState* thread = PyEval_SaveThread();
    try {
        work();
    } catch (...) {
        failure = std::current_exception();
    }
    --running_calls;
    retake_gil(thread);
    if (failure) std::rethrow_exception(failure);
}

void drop_without_gil(std::shared_ptr<const void> reference) {
    if (reference && !must_leak() && holds_gil()) run_without_gil([&] { reference.reset(); });
}

void finish_call() {
    if (detail::is_forked_child()) return;  // The mutex may have been locked at the fork.
    std::unique_lock lock{mailbox().mutex};
    const std::vector<PyObject*> references = std::exchange(mailbox().references, {});
    const std::vector<std::string> messages = std::exchange(mailbox().messages, {});
    lock.unlock();
    for (PyObject* reference : references) Py_DECREF(reference);
    for (const std::string& message : messages)
        from_errors_module("warn_from_library")(decoded(message));
}

std::shared_ptr<void> keep_alive(nb::handle object) {
    return {object.inc_ref().ptr(), [](PyObject* reference) {
                if (detail::is_forked_child()) return;
                const std::lock_guard lock{mailbox().mutex};
                mailbox().references.push_back(reference);
            }};
}

}  // namespace glcu::python
