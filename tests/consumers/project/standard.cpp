#include <glcu/version.hpp>

// CMakeLists.txt defines STANDARD as the one that glcu's target must have set.
#if defined(STANDARD)
static_assert(__cplusplus / 100 == 2000 + STANDARD);
#endif
