/* The author's lines in each basic block of a program that is built for coverage. */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "run/toolchain/build.h"
#include "run/toolchain/host.h"

typedef struct {
    uint32_t place;
    int file, line; /* The file is an index into the source's. */
} BlockLine;

typedef ARRAY(BlockLine) LineMap;

/* Sorted by place. Needs objdump, which runs in the sandbox. */
bool line_map_read(Host *host, const Program *program, const Source *source, uint64_t code_end,
                   LineMap *map, Error *err);
