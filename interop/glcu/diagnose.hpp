#pragma once

#include "glcu/detail/diagnose/probes.hpp"
#include "glcu/diagnosis.hpp"

namespace glcu {

/// What diagnose() found, and what advise() makes of it.
struct Diagnosis {
    Facts facts;
    Advice advice;
};

/// Examines the current GL context and CUDA device, separately and together, and gives advice.
///
///     const glcu::Advice advice = glcu::diagnose().advice;
///     if (advice.route != glcu::Route::direct) std::cerr << advice.cause << ' ' << advice.remedy;
///
/// It works when either API is missing, and throws no Error. It waits for GL, takes some
/// milliseconds, and frees everything that it makes.
inline Diagnosis diagnose() {
    Facts facts{detail::find_gl_facts(), detail::find_cuda_facts(), detail::runs_under_wsl()};
    if (!detail::advise_on_each(facts)) {
        try {
            detail::try_sharing(facts);
        } catch (const Error& error) {
            facts.round_trip = RoundTripFacts{0, error.what()};
        }
    }
    return {facts, advise(facts)};
}

}  // namespace glcu
