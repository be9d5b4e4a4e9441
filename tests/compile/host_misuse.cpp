#include <glcu/glcu.hpp>

void take_surface(glcu::Surface3D<float> surface);
void take_const_surface(glcu::Surface3D<const float> surface);
void take_span(glcu::Span<float> span);

void view_a_texture(cudaStream_t stream, glcu::Texture3D<float>& volume) {
#ifdef VIEW_OF_TEMPORARY  // error: deleted function.*ScopedMap::surface
    take_surface(glcu::ScopedMap{stream, volume}.surface(volume));
#else
    glcu::ScopedMap mapped{stream, volume};
    take_surface(mapped.surface(volume));
#endif
}

void view_a_buffer(cudaStream_t stream, glcu::Buffer<float>& points) {
#ifdef SPAN_OF_TEMPORARY  // error: deleted function.*ScopedMap::span
    take_span(glcu::ScopedMap{stream, points}.span(points));
#else
    glcu::ScopedMap mapped{stream, points};
    take_span(mapped.span(points));
#endif
}

struct Point {
    float x;
};
struct WeightedPoint : Point {
    float weight;
};
static_assert(std::is_constructible_v<glcu::Span<const Point>, Point*, size_t>);
static_assert(!std::is_constructible_v<glcu::Span<Point>, WeightedPoint*, size_t>);

// The overload that takes a SourceLocation also refuses a temporary guard.
template <class Guard, class = void>
constexpr bool has_span_with_location = false;
template <class Guard>
constexpr bool has_span_with_location<
    Guard, std::void_t<decltype(std::declval<Guard>().span(std::declval<glcu::Buffer<float>&>(),
                                                           glcu::SourceLocation{}))>> = true;
static_assert(has_span_with_location<glcu::ScopedMap&> && !has_span_with_location<glcu::ScopedMap>);

void hold_a_map(cudaStream_t stream, glcu::Buffer<float>& points) {
#ifdef UNNAMED_GUARD  // error: ScopedMap.*nodiscard
    glcu::ScopedMap{stream, points};
#else
    const glcu::ScopedMap mapped{stream, points};
#endif
}

void view_a_read_only_texture(cudaStream_t stream, glcu::Texture3D<const float>& scan) {
    glcu::ScopedMap mapped{stream, scan};
#ifdef DROP_CONST  // error: conver.*Surface
    take_surface(mapped.surface(scan));
#else
    take_const_surface(mapped.surface(scan));
#endif
}
