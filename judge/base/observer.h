/* How an engine tells the user what it is doing without knowing how that is drawn. */
#pragma once

#include <stddef.h>

typedef struct {
    /* Called often. A total of 0 is unknown, and the rate is of interest instead. */
    void (*progress)(const char *activity, size_t done, size_t total);
    void (*note)(const char *text);
    void (*warn)(const char *text);
} Observer;

extern const Observer SILENT_OBSERVER;
