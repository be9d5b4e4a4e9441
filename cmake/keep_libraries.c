// Linked into every sanitized program, so that no library is unloaded. Unloading a GL driver
// removes its globals, and the memory that they pointed to would be reported as a leak.
int dlclose(void* library) {
    (void)library;
    return 0;
}
