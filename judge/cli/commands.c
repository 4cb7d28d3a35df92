#include "cli/commands.h"

#include "cli/debug.h"
#include "cli/describe.h"
#include "cli/doctor.h"
#include "cli/gen.h"
#include "cli/grade.h"
#include "cli/inputs.h"
#include "cli/mutation.h"
#include "cli/new.h"
#include "cli/packages.h"
#include "cli/reports.h"
#include "cli/stress.h"
#include "cli/verify.h"
#include "report/json.h"
#include "report/terminal.h"

#define REPORT_OPTIONS "csv sheet column overwrite junit html feedback out"
#define JUDGING_OPTIONS                                                                     \
    "time-limit memory-limit output-limit checker tolerance compare interactor convention " \
    "input-file output-file"
#define INPUT_OPTIONS "statement input where"
#define BUILD_OPTIONS "include-dir define std flags language"
#define PROGRAM_OPTIONS JUDGING_OPTIONS " " BUILD_OPTIONS

static const struct {
    CommandInfo info;
    bool (*run)(Invocation *call, Error *err);
} COMMANDS[] = {
    {{"gen", "[PROBLEM...]", "generate, validate and answer the stored cases", 0, SIZE_MAX,
      "check force seed out " INPUT_OPTIONS " size shape",
      "Only what has changed is made again, and cases that were added by hand are kept.\n"
      "--seed N --out DIR writes a fresh set elsewhere.\n"
      "With --statement or --input it prints one input, or with --out DIR writes the default "
      "plan's."},
     run_gen},
    {{"grade", "PROBLEM [PATH...]", "grade files, folders or zips; by default submissions/PROBLEM/",
      0, SIZE_MAX,
      "case student one-student all fail-fast explain show-fix time no-diagnosis "
      "gradescope " REPORT_OPTIONS " resume shard on shards sbatch cases " PROGRAM_OPTIONS,
      "After a submission's third time-out the cases that cannot change its score are\n"
      "skipped, unless --all is given. A zip may be a class's download from Moodle or Canvas.\n"
      "PROBLEM may be several, as in add,mul."},
     run_grade},
    {{"bundle", "PROBLEM --out PATH",
      "write the public cases, points and hints for students to run", 1, SIZE_MAX, "out",
      "PATH is a new folder, or a zip if it ends in .zip. PROBLEM may be several, as in add,mul."},
     run_bundle},
    {{"verify", "[PROBLEM...]",
      "check a problem's cases and programs, and search for what they miss", 0, SIZE_MAX,
      "all search seed html",
      "Cases must be valid, answers right, and each solution must earn the verdict of its folder.\n"
      "The checker and the validators are tested too. --search also runs the solutions against "
      "each other\n"
      "and the validators against the statement; only then is a problem called sound. It stores "
      "nothing."},
     run_verify},
    {{"solve", "PROBLEM [FILE]", "print the reference answer for a file or standard input", 1, 2,
      "", "FILE may also be the name of a stored case."},
     run_solve},
    {{"validate", "PROBLEM [FILE...]", "accept inputs, or name the rule that one breaks", 0,
      SIZE_MAX, "strict group " INPUT_OPTIONS " validator",
      "Without FILE it reads what is piped to it, or else checks the stored cases.\n"
      "--group NAME also applies that group's `where` and validator arguments."},
     run_validate},
    {{"describe", "PROBLEM | FILE...", "print a description, from --statement FILE or from inputs",
      0, SIZE_MAX, "statement where",
      "With --statement there is no operand, and the exit status is 1 if a sentence about the "
      "input\n"
      "was not understood. A PROBLEM's `statement` is read too. Rules that are inferred from "
      "inputs\n"
      "are guesses; check them against the statement."},
     run_describe},
    {{"show", "PROBLEM CASE", "draw a stored case or an input file with its optimal route", 2, 2,
      "all", "Long lists of moves and events are cut short, unless --all is given."},
     run_show},
    {{"stress", "PROBLEM [FILE...]",
      "find and shrink an input that FILE fails, or that splits several", 1, SIZE_MAX,
      "time count seed slow explain no-feedback save shrink-time no-shrink no-diagnosis "
      "out " INPUT_OPTIONS " gen ref cases validator " PROGRAM_OPTIONS,
      "The search takes 10 s unless --time or --count is given. The exit status is 1 for a failure "
      "or\nundefined behaviour, and 2 if the search could not have found a wrong answer. Without a "
      "workspace:\n"
      "gauntlet stress --statement problem.md --ref brute.py my.cpp\n"
      "gauntlet stress --input 'n; a[n]; where; 1 <= n <= 2e5; -1e9 <= a <= 1e9' --ref brute.cpp "
      "my.cpp\n"
      "gauntlet stress --gen gen.py --ref brute.cpp my.cpp\n"
      "Several files are run against each other. With none, a PROBLEM's accepted solutions are:\n"
      "gauntlet stress --input DESCRIPTION a.cpp b.cpp c.py"},
     run_stress},
    {{"shrink", "PROBLEM [FILE...] INPUT",
      "shrink an input that FILE fails, or that splits several", 2, SIZE_MAX,
      "time save explain no-shrink no-diagnosis out " INPUT_OPTIONS
      " gen ref cases validator " PROGRAM_OPTIONS,
      "INPUT is a file, the name of a stored case, or - for standard input. --time is 10s by "
      "default."},
     run_shrink},
    {{"debug", "PROBLEM FILE", "find the line that makes FILE fail, and a fix", 1, 2,
      "time seed cases " INPUT_OPTIONS " gen ref validator " PROGRAM_OPTIONS,
      "It is for C, C++ and Python, takes at most about --time (30 s), and never changes FILE. "
      "Without a workspace:\n"
      "gauntlet debug --cases tests/ my.c"},
     run_debug},
    {{"mutate", "PROBLEM [FILE]", "mutation-test the stored cases", 1, 2, "cases",
      "FILE is an accepted solution in C, C++ or Python; by default the first in "
      "submissions/PROBLEM/accepted/.\n"
      "The exit status is 1 if any mutant survives."},
     run_mutate},
    {{"harden", "PROBLEM [FILE]",
      "search for cases that catch what the stored ones miss, and add them", 1, 2,
      "time count seed against one-student dry-run no-feedback",
      "It aims at the mutants of FILE that survive, at wrong solutions that pass, and at the "
      "features\n"
      "under `maximize`. The search takes 60 s unless --time or --count is given; Ctrl-C ends it "
      "early\n"
      "and keeps what was found. The exit status is 1 if a wrong solution still passes, or an "
      "accepted\none fails a valid input. With groups, it fills each within its own limits.\n"
      "With --against, it also aims at the submissions there that pass, and lists whose marks "
      "would change."},
     run_harden},
    {{"new", "NAME", "add a working example problem, making the workspace if there is none", 1, 1,
      "statement where ref from",
      "With --statement, the new problem has that statement's description, limits and samples, "
      "and\n"
      "--ref FILE becomes its reference. With --from, it is a copy of a bundled one."},
     run_new},
    {{"import", "PACKAGE", "add the problem of a package, or all those of a contest", 1, 1, "name",
      "PACKAGE is a folder or a zip, from Polygon or in the ICPC legacy, 2023-07 or 2025-09 "
      "format.\nThe workspace is made if there is none."},
     run_import},
    {{"export", "PROBLEM --out PATH", "write a problem as an ICPC package", 1, 1,
      "out legacy into group",
      "PATH is a new folder, or a zip if it ends in .zip. The problem is verified first.\nWith "
      "--into instead, only the new cases go into the package that it was imported from."},
     run_export},
    {{"merge", "SHARD...", "join the results of `grade --shard K/N`", 1, SIZE_MAX, REPORT_OPTIONS,
      "Every shard of one run must be given, once."},
     run_merge},
    {{"doctor", "", "show the languages and sandbox layers that work here", 0, 0, "",
      "Each language builds and runs an empty program in the sandbox."},
     run_doctor},
};

static void print_overview(void)
{
    say("gauntlet generates test cases, grades programs in a sandbox and finds their bugs.\n\n"
        "usage: gauntlet COMMAND [OPERAND...] [OPTION...]\n\nCommands:\n");
    for (size_t i = 0; i < COUNT(COMMANDS); i++) {
        AUTO(Text) usage = text_format("%s %s", COMMANDS[i].info.name, COMMANDS[i].info.operands);
        say("  %-30s %s\n", usage, COMMANDS[i].info.summary);
    }
    say("\nOptions of every command:\n");
    options_print_help(COMMON_OPTIONS);
    options_print_help("version");
    say("\n`gauntlet COMMAND --help` has the rest. Exit status: 0 all is well, 1 a finding,\n"
        "2 wrong usage or configuration, 3 the judge itself failed.\n");
}

static void print_help(const CommandInfo *command)
{
    say("usage: gauntlet %s %s%s[OPTION...]\n\n%c%s.\n%s\n\nOptions:\n", command->name,
        command->operands, *command->operands ? " " : "", command->summary[0] - 'a' + 'A',
        command->summary + 1, command->details);
    options_print_help(command->options);
    options_print_help(COMMON_OPTIONS);
}

static bool find_command(const char *name, size_t *index, Error *err)
{
    AUTO(Strings) names = {0};

    for (*index = 0; *index < COUNT(COMMANDS); ++*index) {
        if (!strcmp(COMMANDS[*index].info.name, name))
            return true;
        strings_add(&names, COMMANDS[*index].info.name);
    }
    return error_usage(err,
                       "unknown command \"%s\"; the nearest is %s, and `gauntlet --help` lists all",
                       name, strings_nearest(&names, name));
}

static void print_version(const Options *options)
{
    if (options->json)
        json_print(json_pack("{siss}", "format", RESULT_FORMAT, "version", GAUNTLET_VERSION));
    else
        say("gauntlet %s\n", GAUNTLET_VERSION);
}

bool commands_dispatch(Invocation *call, int argc, char **argv, Error *err)
{
    Options *options = &call->options;
    size_t index;

    if (!options_parse(options, argc, argv, err))
        return false;
    call->operands = options->operands;
    const char *name = take_operand(call);
    if (name && !strcmp(name, "help")) {
        options->help = true;
        name = take_operand(call);
    }
    if (options->version) {
        print_version(options);
        return true;
    }
    if (!name && !options->help)
        return error_usage(err, "usage: gauntlet COMMAND; `gauntlet --help` lists the commands");
    if (!name) {
        print_overview();
        return true;
    }
    if (!find_command(name, &index, err))
        return false;
    call->command = &COMMANDS[index].info;
    if (options->help) {
        print_help(call->command);
        return true;
    }
    if (!options_check(options, name, call->command->options, err))
        return false;
    if (call->operands.count < call->command->least || call->operands.count > call->command->most)
        return usage_error(call, err);
    return COMMANDS[index].run(call, err);
}
