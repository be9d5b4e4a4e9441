#include "variety/runtime.hpp"

unsigned glcu::test::variety::default_case_count() { return 400; }
