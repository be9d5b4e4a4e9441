#pragma once

#include <string>

namespace demo::test {

/// The path of the library that faulty_gl.cpp is built into.
const char* faulty_gl_path();

/// Shell words that run the command after them with `fault`, which begins once the program has
/// created `after` fences. A demo creates one at the start and at least one in each frame.
///
///   drop             draws, dispatches, clears and read-backs are ignored
///   drop-draws       only draws are ignored
///   drop-dispatches  only dispatches are ignored
///   reset            as drop, and glGetGraphicsResetStatus reports it
///   error            glGetError returns GL_CONTEXT_LOST
///   fence            no fence signals, and glFinish does not return
///   block            the next piece of work sleeps forever
///   spin             the next piece of work spins forever
///   slow             the next piece of work computes for 3 seconds, and succeeds
///
/// The watchdog's timeout is `timeout` seconds, and a command that hangs is stopped.
inline std::string with_faulty_gl(const std::string& fault, int after, int timeout = 1) {
    // AddressSanitizer normally insists on being the first library that is loaded.
    return "timeout 120 env ASAN_OPTIONS=\"$ASAN_OPTIONS:verify_asan_link_order=0\" LD_PRELOAD='" +
           std::string{faulty_gl_path()} + "' FAULTY_GL=" + fault +
           " FAULTY_GL_AFTER=" + std::to_string(after) +
           " GLCU_DEMO_TIMEOUT=" + std::to_string(timeout) + " ";
}

}  // namespace demo::test
