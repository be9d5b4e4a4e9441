// Part of every sanitized program. A GL driver that is unloaded takes its globals along, and what
// they pointed to would then look like the program's leak.
int dlclose(void* library) {
    (void)library;
    return 0;
}
