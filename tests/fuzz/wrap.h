/* Stands between a function and its callers in other files. CMakeLists.txt must list it too. */
#ifndef FS_FUZZ_WRAP_H
#define FS_FUZZ_WRAP_H

/* NOLINTBEGIN(*-reserved-*): the linker chooses these names. */
#define FUZZ_REAL(name) __real_##name

/* The body follows. */
#define FUZZ_WRAP(result, name, parameters)                                                        \
    result __real_##name parameters;                                                               \
    result __wrap_##name parameters;                                                               \
    result __wrap_##name parameters
/* NOLINTEND(*-reserved-*) */

#endif
