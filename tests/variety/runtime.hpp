#pragma once

namespace glcu::test::variety {

/// How many cases run when GLCU_VARIETY_CASES is not set. Each program has its own definition.
unsigned default_case_count();

}  // namespace glcu::test::variety
