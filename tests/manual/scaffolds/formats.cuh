#include "given.hpp"

namespace formats {

void converted(GLuint name) {
#include "formats/converted-images.1.cpp"
}

}  // namespace formats
