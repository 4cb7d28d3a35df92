/* What the two parts of the watcher for C and C++ share. */
#pragma once

/* The linker's --wrap sends a program's calls to the first, which may pass them to the second. A
 * driver that mocks the same function wins. */
#define WRAP(name) __asm__("__wrap_" #name) __attribute__((weak))
#define REAL(name) __asm__("__real_" #name)

int gauntlet_watches_output(void);
