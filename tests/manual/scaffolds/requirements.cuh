#include "given.hpp"

namespace requirements {

void options(GLuint name) {
#include "requirements/c17-and-c20.1.cpp"
}

#include "requirements/choosing-the-gpu-without-a-window.1.cpp"

}  // namespace requirements
