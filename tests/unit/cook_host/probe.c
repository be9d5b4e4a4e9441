// An operator library whose instances count their cooks. The NEWER and INCOMPLETE variants are
// broken on purpose.

#include <glcu/operator.h>

#include <stdlib.h>

static int instances;

unsigned glcu_operator_abi(void) {
#if defined(NEWER)
    return GLCU_OPERATOR_ABI + 1;
#else
    return GLCU_OPERATOR_ABI;
#endif
}

const char* glcu_operator_attach(const GlcuCall* call, void** state) {
    if (call->size < sizeof *call) return "the call is too short";
    *state = calloc(1, sizeof(int));
    ++instances;
    return NULL;
}

#if !defined(INCOMPLETE)
void glcu_operator_detach(void* state) {
    free(state);
    --instances;
}
#endif

// The input is the int `step`. The outputs are the ints `count` and `instances`.
const char* glcu_operator_execute(void* state, const GlcuCall* call) {
    const int step = *(const int*)call->inputs;
    int* const* outputs = call->outputs;
    if (step < 0) return "it cannot count down";
    *outputs[0] = *(int*)state += step;
    *outputs[1] = instances;
    return NULL;
}
