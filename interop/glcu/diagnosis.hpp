#pragma once

#include <optional>

#include "glcu/detail/diagnose/advice.hpp"
#include "glcu/facts.hpp"

namespace glcu {

/// Works out which route these facts allow. If that is not the direct route, it says why, and what
/// would help. It calls neither GL nor CUDA, and throws no Error.
///
///     glcu::Facts facts = glcu::diagnose().facts;
///     facts.wsl = true;
///     std::puts(glcu::advise(facts).remedy.c_str());
inline Advice advise(const Facts& facts) {
    if (std::optional<Advice> hopeless = detail::advise_on_each(facts)) return *hopeless;
    Advice advice = facts.registration == cudaSuccess ? detail::advise_on_sharing(facts)
                                                      : detail::advise_on_both(facts, *facts.gl);
    if (!facts.round_trip || facts.round_trip->failure.empty()) return advice;
    return detail::advice(Finding::round_trip_failed, advice.route,
                          {"A round trip failed: ", facts.round_trip->failure},
                          "Check that the GPU has free memory and that no earlier kernel faulted, "
                          "then try the other route.");
}

}  // namespace glcu
