#include "variety/cases/case.hpp"

namespace glcu::test::variety {

Moment draw_moment(Draw& draw, std::string_view feature, int percent) {
    return draw.pick<Moment>(feature, {{Moment::never, "no", 5 * (100 - percent)},
                                       {Moment::before_owner, "before", 2 * percent},
                                       {Moment::after_owner, "after", 2 * percent},
                                       {Moment::after_first_frame, "frame2", percent}});
}

Case draw_case(unsigned seed) {
    enum class Use { read, read_write, discard };
    Draw draw{seed};
    Case drawn{.seed = seed};
    drawn.options.route = draw.pick<Route>(
        "route",
        {{Route::direct, "direct", 2}, {Route::automatic, "auto", 2}, {Route::copy, "copy"}});
    const Use use = draw.pick<Use>(
        "access", {{Use::read, "const"}, {Use::read_write, "rw", 2}, {Use::discard, "discard"}});
    drawn.read_only = use == Use::read;
    if (use == Use::discard) drawn.options.access = Access::write_discard;
    drawn.frames = draw.pick<int>("frames", {{2, "2", 12}, {3, "3", 7}, {6, "6", 1}});
    drawn.checks_every_frame = !draw.flag("read_last_only", 35);
    if (draw.chance(35)) {
        draw_buffer(draw, drawn);
    } else {
        draw_image(draw, drawn);
    }
    drawn.features = draw.features();
    return drawn;
}

std::string describe(const Case& drawn) {
    std::string line = "seed " + std::to_string(drawn.seed);
    for (const Feature& feature : drawn.features) {
        if (feature.is_off()) continue;
        line.append(" ").append(feature.name);
        if (feature.value != "yes") line.append("=").append(feature.value);
    }
    return line + " [" + drawn.sizes + ']';
}

}  // namespace glcu::test::variety
