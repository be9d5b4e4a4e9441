#include <glcu/viewer.hpp>

#ifdef ASKED_FOR_CXX17
static_assert(__cplusplus == 201703L, "the viewer must not raise its user's language standard");
#endif

bool shows_an_image() {
    const float values[]{1.0F, 2.0F, 3.0F, 7.0F};
    glcu::Viewer viewer{"consumer", {64, 64, glcu::WindowMode::none}};
    viewer.show_image(nullptr, glcu::interleaved(values, {2, 2, 1}, 1));
    return viewer.statistics().max == 7.0 && viewer.png().at(1) == std::byte{'P'};
}
