// The inputs and outputs of ContextMonitor's probe, which shows that the context executes commands.

layout(location = 0) uniform uint serial;

layout(std430, binding = 7) buffer Results {
    uint drawn;
    uint dispatched;
};
