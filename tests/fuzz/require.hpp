#pragma once

#include <cstdlib>
#include <iostream>

namespace demo::test {

/// Aborts if a rule is broken, which makes libFuzzer save the input.
inline void require(bool holds, const char* rule) {
    if (holds) return;
    std::cerr << "broken rule: " << rule << '\n';
    std::abort();
}

}  // namespace demo::test
