/* The command line. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/* Numbers that were not given are 0, but for the seed, which is -1. */
typedef struct {
    Strings operands;
    Strings given;   /* The names of the options that were. */
    Strings carried; /* The words that a command needs to repeat this one's setting. */

    const char *workspace;
    int64_t jobs;
    bool json, help, version, no_sandbox;

    int64_t time_limit, memory_limit, output_limit;
    const char *input, *cases, *generator, *reference, *validator, *checker, *tolerance;
    const char *interactor, *convention, *input_file, *output_file;
    const char *statement;
    Strings comparisons, rules;

    Strings include_folders, definitions, flags;
    const char *standard, *language;

    bool check, force, all, fail_fast, explain, no_diagnosis, strict, save, no_shrink, dry_run;
    bool resume, legacy, slow, no_feedback, show_fix, one_student, overwrite;
    const char *out, *from, *name, *csv, *junit, *html, *feedback, *shard, *on;
    const char *into, *group, *sheet, *gradescope, *student, *shape, *against;
    Strings sbatch, columns;
    int64_t shards;
    Strings only_cases;
    int64_t seed, size, count, time, shrink_time, search_time;
} Options;

static inline bool options_describe_input(const Options *options)
{
    return options->input || options->statement;
}

bool options_parse(Options *options, int argc, char **argv, Error *err);
/* `accepted` holds option names between spaces. Those that every command takes need no mention. */
bool options_check(const Options *options, const char *command, const char *accepted, Error *err);
/* Takes those options, each with its value, out of `carried`. */
void options_stop_carrying(Options *options, const Strings *words);
void options_print_help(const char *accepted);
extern const char COMMON_OPTIONS[];
void options_free(Options *options);
