// Shows a shared library in plain C that sets the length of its output. It has no state and no
// kernel.

#include "attributes.h"

#include <string.h>

static unsigned long long step_of(const Inputs* inputs) {
    return inputs->step > 1 ? (unsigned long long)inputs->step : 1;
}

unsigned glcu_operator_abi(void) { return GLCU_OPERATOR_ABI; }
unsigned long long glcu_operator_stamp(void) { return GLCU_OPERATOR_STAMP; }

const char* glcu_operator_attach(const GlcuCall* call, void** state) {
    (void)call;
    *state = NULL;
    return NULL;
}

void glcu_operator_detach(void* state) { (void)state; }

void glcu_operator_output_size(void* state, const GlcuCall* call, const char* output,
                               GlcuSize* size) {
    (void)state;
    const Inputs* inputs = call->inputs;
    if (strcmp(output, "points") == 0) {
        size->x = (long long)((inputs->points.size + step_of(inputs) - 1) / step_of(inputs));
    }
}

const char* glcu_operator_execute(void* state, const GlcuCall* call) {
    (void)state;
    const Inputs* inputs = call->inputs;
    const Outputs* outputs = call->outputs;
    const float* from = inputs->points.data;
    float* to = outputs->points.data;
    for (unsigned long long i = 0; i < outputs->points.size; ++i) {
        memcpy(to + 3 * i, from + 3 * i * step_of(inputs), 3 * sizeof(float));
    }
    *outputs->dropped = (int)(inputs->points.size - outputs->points.size);
    return NULL;
}
