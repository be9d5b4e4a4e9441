#include "given.hpp"

namespace run_time_formats {

#include "run-time-formats/arrays-that-you-do-not-own.1.cpp"
#include "run-time-formats/formats-known-only-at-run-time.1.cpp"

void owners(GLuint texture_name, GLuint renderbuffer_name) {
#include "run-time-formats/owners.1.cpp"
}

}  // namespace run_time_formats
