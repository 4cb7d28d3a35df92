/* One run of a parser, in a compiler's box and under the compile limits. */
#pragma once

#include "run/toolchain/host.h"
#include "run/toolchain/source.h"

/* Where a parser's asset lies, beside the source's files. */
#define PARSER_FOLDER "./gauntlet-support"
#define PARSER_PATH PARSER_FOLDER "/parser"

typedef struct {
    const char *asset; /* It is put at PARSER_PATH, and may be executed. */
    Strings modules;   /* More assets, to put beside it under their own names. */
    Strings command;   /* The first word is a path. */
    Strings readable;  /* What it needs beside the toolchain's files and the source's. */
} ParserJob;

void parser_job_free(ParserJob *job);
DEFINE_AUTO(ParserJob, parser_job_free)

/* Gives its standard output. Unless it exits with 0, the error has its last words. */
bool parser_run(Host *host, const Source *source, const ParserJob *job, Buf *printed, Error *err);
