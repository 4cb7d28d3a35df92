#include "cli/options.h"

#include "report/terminal.h"
#include "workspace/config/values.h"

#include <getopt.h>

typedef enum { FLAG, TEXT, TEXTS, WHOLE, POSITIVE, DURATION, BYTES } Kind;

typedef struct {
    const char *name;
    char letter;
    Kind kind;
    size_t offset;
    const char *value, *help;
    bool carried;
} Option;

#define AT(field) offsetof(Options, field)

const char COMMON_OPTIONS[] = "workspace jobs json no-sandbox help";

static const Option OPTIONS[] = {
    {"workspace", 'C', TEXT, AT(workspace), "DIR",
     "the workspace; by default the nearest one at or above here", true},
    {"jobs", 'j', POSITIVE, AT(jobs), "N", "how many programs run at once; by default one a core",
     false},
    {"json", 0, FLAG, AT(json), NULL, "print one JSON object", false},
    {"no-sandbox", 0, FLAG, AT(no_sandbox), NULL, "run programs with limits but no isolation",
     true},
    {"help", 'h', FLAG, AT(help), NULL, "print this help", false},
    {"version", 0, FLAG, AT(version), NULL, "print the version", false},

    {"time-limit", 0, DURATION, AT(time_limit), "TIME",
     "CPU time for one run, instead of the problem's", true},
    {"memory-limit", 0, BYTES, AT(memory_limit), "SIZE",
     "memory for one run, instead of the problem's", true},
    {"output-limit", 0, BYTES, AT(output_limit), "SIZE",
     "output of one run, instead of the problem's", true},
    {"cases", 0, TEXT, AT(cases), "PATH",
     "cases in a folder, a zip or a JSON file; PROBLEM may then be left out", true},
    {"input", 0, TEXT, AT(input), "DESCRIPTION",
     "describes the input: a file, or the text itself; PROBLEM may then be left out", true},
    {"statement", 0, TEXT, AT(statement), "FILE",
     "read the description, samples and limits from a statement; - is standard input", true},
    {"where", 0, TEXTS, AT(rules), "RULES",
     "further rules for --statement or --input; may be repeated", true},
    {"gen", 0, TEXT, AT(generator), "COMMAND",
     "the generator, as in 'gen.py 20 {seed}'; PROBLEM may then be left out", true},
    {"ref", 0, TEXT, AT(reference), "FILE", "the reference solution; PROBLEM may then be left out",
     true},
    {"validator", 0, TEXT, AT(validator), "FILE", "the input validator", true},
    {"checker", 0, TEXT, AT(checker), "FILE", "the output checker", true},
    {"tolerance", 0, TEXT, AT(tolerance), "E", "accept numbers within E, absolute or relative",
     true},
    {"compare", 0, TEXTS, AT(comparisons), "WORD",
     "exact, lines, ignore_case, prompts or any; may be repeated", true},
    {"interactor", 0, TEXT, AT(interactor), "FILE", "the program that FILE talks to", true},
    {"convention", 0, TEXT, AT(convention), "NAME",
     "how those programs are called: icpc, testlib or plain", true},
    {"input-file", 0, TEXT, AT(input_file), "NAME", "the programs read this file", true},
    {"output-file", 0, TEXT, AT(output_file), "NAME", "the programs write this file", true},

    {"include-dir", 'I', TEXTS, AT(include_folders), "DIR", "look for headers there too", true},
    {"define", 'D', TEXTS, AT(definitions), "NAME[=VALUE]", "define a macro", true},
    {"std", 0, TEXT, AT(standard), "STANDARD", "of C or C++, such as c++23", true},
    {"flags", 0, TEXTS, AT(flags), "FLAGS", "for the C or C++ compiler, as in '-O0 -pthread'",
     true},
    {"language", 0, TEXT, AT(language), "NAME", "the language of FILE, such as pypy", true},

    {"check", 0, FLAG, AT(check), NULL,
     "write nothing; exit with 1 if the stored cases have drifted", false},
    {"force", 0, FLAG, AT(force), NULL, "make every case again, even if it is current", false},
    {"out", 0, TEXT, AT(out), "PATH",
     "write the cases, the JSON result, the input or the package there", false},
    {"from", 0, TEXT, AT(from), "PROBLEM", "copy this bundled problem", false},
    {"case", 0, TEXTS, AT(only_cases), "NAME",
     "run only this case; may be repeated, and may hold * and ?", false},
    {"all", 0, FLAG, AT(all), NULL, "leave nothing out", false},
    {"fail-fast", 0, FLAG, AT(fail_fast), NULL, "stop each submission at its first failure", false},
    {"explain", 0, FLAG, AT(explain), NULL,
     "find the cause of a failure, and its line (C, C++ and Python)", false},
    {"show-fix", 0, FLAG, AT(show_fix), NULL,
     "with --explain, put the fix or guess in the students' notes too", false},
    {"no-diagnosis", 0, FLAG, AT(no_diagnosis), NULL,
     "do not compare with the known wrong solutions", false},
    {"csv", 0, TEXT, AT(csv), "FILE", "write a gradebook", false},
    {"sheet", 0, TEXT, AT(sheet), "FILE",
     "make --csv this Moodle worksheet or Canvas gradebook, filled in", false},
    {"column", 0, TEXTS, AT(columns), "TITLE",
     "the Canvas column to fill; once for the sum, or once for each problem", false},
    {"overwrite", 0, FLAG, AT(overwrite), NULL, "replace the marks that a sheet has already",
     false},
    {"gradescope", 0, TEXT, AT(gradescope), "FILE",
     "write Gradescope's results.json for one student", false},
    {"student", 0, TEXT, AT(student), "ID", "grade only the student with this id or name", false},
    {"one-student", 0, FLAG, AT(one_student), NULL, "take all files in PATH as one student's",
     true},
    {"junit", 0, TEXT, AT(junit), "FILE", "write JUnit XML", false},
    {"html", 0, TEXT, AT(html), "FILE", "write one self-contained page", false},
    {"feedback", 0, TEXT, AT(feedback), "DIR", "write a note for each student", false},
    {"resume", 0, FLAG, AT(resume), NULL, "run only what earlier runs did not record", false},
    {"shard", 0, TEXT, AT(shard), "K/N", "grade part K of N, as JSON for `gauntlet merge`", false},
    {"on", 0, TEXT, AT(on), "slurm", "run the shards as a Slurm job array, and merge them", false},
    {"shards", 0, POSITIVE, AT(shards), "N", "how many shards --on makes", false},
    {"sbatch", 0, TEXTS, AT(sbatch), "OPTION",
     "pass this to sbatch, as in --sbatch=--time=60; may be repeated", false},
    {"name", 0, TEXT, AT(name), "NAME", "the problem's name; by default the package's", false},
    {"into", 0, TEXT, AT(into), "PACKAGE",
     "add the cases that harden and stress found to this package's folder", false},
    {"group", 0, TEXT, AT(group), "NAME", "the group that the inputs are checked for, or join",
     false},
    {"legacy", 0, FLAG, AT(legacy), NULL, "write the legacy format, for verifyproblem and DOMjudge",
     false},
    {"strict", 0, FLAG, AT(strict), NULL,
     "do not forgive CRLF, a byte order mark or stray white space", false},
    {"seed", 0, WHOLE, AT(seed), "N", "the seed", false},
    {"size", 0, POSITIVE, AT(size), "N", "from 1, the smallest inputs, to 100, the limits", false},
    {"shape", 0, TEXT, AT(shape), "SHAPE",
     "such as path+max; by default mixed, or without --seed random", false},
    {"count", 0, POSITIVE, AT(count), "N", "try at most N inputs", false},
    {"time", 0, DURATION, AT(time), "TIME",
     "take at most this long in all, and about a second more", false},
    {"shrink-time", 0, DURATION, AT(shrink_time), "TIME",
     "shrink for at most this long; by default 10s", false},
    {"search", 0, DURATION, AT(search_time), "TIME",
     "also search this long on each problem for what its cases miss", false},
    {"against", 0, TEXT, AT(against), "PATH",
     "also aim at the submissions in this folder or zip that pass now", false},
    {"no-shrink", 0, FLAG, AT(no_shrink), NULL, "report the failing input as it was found", false},
    {"slow", 0, FLAG, AT(slow), NULL, "look for the input on which it takes longest", false},
    {"no-feedback", 0, FLAG, AT(no_feedback), NULL,
     "try only the seed's inputs, with no guide or sanitizers", false},
    {"dry-run", 0, FLAG, AT(dry_run), NULL, "show what would be added, and add nothing", false},
    {"save", 0, FLAG, AT(save), NULL,
     "add the failing input to the stored cases, if every accepted solution passes it", false},
};

enum { OPERAND = 1, FIRST_OPTION = 256, MOST_JOBS = 1024 };

static bool store(Options *options, const Option *option, const char *value, Error *err)
{
    static const char *const wanted[] = {[WHOLE] = "a whole number",
                                         [POSITIVE] = "a whole number above 0",
                                         [DURATION] = "a time such as 500ms or 10s",
                                         [BYTES] = "a size such as 256MiB"};
    void *target = (char *)options + option->offset;
    AUTO(Text) word =
        option->letter ? text_format("-%c", option->letter) : text_format("--%s", option->name);
    bool understood = true;

    if (option->kind == FLAG)
        *(bool *)target = true;
    else if (option->kind == TEXT)
        *(const char **)target = value;
    else if (option->kind == TEXTS)
        strings_add(target, value);
    else if (option->kind == DURATION || option->kind == BYTES)
        understood = (option->kind == DURATION ? parse_duration : parse_bytes)(str(value), target);
    else
        understood =
            str_to_int(str(value), target) && *(int64_t *)target >= (option->kind == POSITIVE);
    strings_add(&options->given, option->name);
    if (option->carried)
        strings_add(&options->carried, word);
    if (option->carried && value)
        strings_add(&options->carried, value);
    if (value && !*value)
        return error_usage(err, "%s needs a value", word);
    return understood ||
           error_usage(err, "%s takes %s, not \"%s\"", word, wanted[option->kind], value);
}

static bool refuse(const char *word, Error *err)
{
    AUTO(Strings) names = {0};
    AUTO(Text) name = str_copy((Str){word, strcspn(word, "=")});

    for (size_t i = 0; i < COUNT(OPTIONS); i++)
        PUSH(&names, text_format("--%s", OPTIONS[i].name));
    if (strings_contain(&names, name))
        return error_usage(err, "%s takes no value", name);
    if (text_matches(word, "^-(std=|O|W|f|g$|l[[:alpha:]]|L|U|m[[:alpha:]]|pthread|static)"))
        return error_usage(err, "unknown option %s; give the compiler's options as --flags '%s'",
                           word, word);
    if (!text_starts_with(name, "--"))
        return error_usage(err, "unknown option %s; write a file with such a name as ./%s", word,
                           word);
    return error_usage(err, "unknown option %s; the nearest is %s", name,
                       strings_nearest(&names, name));
}

static const Option *find_option(int code)
{
    for (size_t i = 0; i < COUNT(OPTIONS); i++)
        if (code == FIRST_OPTION + (int)i || (code && code == OPTIONS[i].letter))
            return &OPTIONS[i];
    return NULL;
}

/* getopt takes any prefix of a name, which a new option would break. */
static bool is_spelled_out(const char *word, const Option *option)
{
    return !text_starts_with(word, "--") || strcspn(word + 2, "=") == strlen(option->name);
}

bool options_parse(Options *options, int argc, char **argv, Error *err)
{
    struct option table[COUNT(OPTIONS) + 1] = {{0}};

    options->seed = -1;
    for (size_t i = 0; i < COUNT(OPTIONS); i++)
        table[i] =
            (struct option){OPTIONS[i].name, OPTIONS[i].kind != FLAG, NULL, FIRST_OPTION + (int)i};
    for (int code, at = 1; (code = getopt_long(argc, argv, "-:C:j:hI:D:", table, NULL)) != -1;
         at = optind) {
        const Option *option = find_option(code);
        if (code == OPERAND)
            strings_add(&options->operands, optarg);
        else if (code == ':')
            return error_usage(err, "%s needs a value", argv[at]);
        else if (!option || !is_spelled_out(argv[at], option))
            return refuse(argv[at], err);
        else if (!store(options, option, option->kind == FLAG ? NULL : optarg, err))
            return false;
    }
    for (int i = optind; i < argc; i++)
        strings_add(&options->operands, argv[i]);
    return options->jobs <= MOST_JOBS || error_usage(err, "-j takes at most %d", MOST_JOBS);
}

static bool lists(const char *names, const char *name)
{
    for (Str rest = str(names), token; str_token(&rest, &token);)
        if (str_is(token, name))
            return true;
    return false;
}

bool options_check(const Options *options, const char *command, const char *accepted, Error *err)
{
    FOR_EACH (name, &options->given)
        if (!lists(accepted, *name) && !lists(COMMON_OPTIONS, *name))
            return error_usage(err, "%s has no option --%s; see `gauntlet %s --help`", command,
                               *name, command);
    if (options->statement && options->input)
        return error_usage(err,
                           "give --statement or --input, not both; --where adds rules to either");
    return !options->rules.count || options_describe_input(options) ||
           error_usage(err, "--where goes with --statement%s",
                       lists(accepted, "input") ? " or --input" : "");
}

void options_stop_carrying(Options *options, const Strings *words)
{
    Strings kept = {0};

    for (size_t i = 0; i < options->carried.count; i++)
        if (strings_contain(words, options->carried.items[i]))
            i++;
        else
            strings_add(&kept, options->carried.items[i]);
    strings_free(&options->carried);
    options->carried = kept;
}

void options_print_help(const char *accepted)
{
    for (Str rest = str(accepted), name; str_token(&rest, &name);) {
        for (const Option *option = OPTIONS; option < OPTIONS + COUNT(OPTIONS); option++) {
            AUTO(Text) letter =
                option->letter ? text_format("-%c, ", option->letter) : text_copy("");
            AUTO(Text) usage =
                text_format("%s--%s %s", letter, option->name, option->value ? option->value : "");
            if (str_is(name, option->name))
                say("  %-22s %s\n", usage, option->help);
        }
    }
}

void options_free(Options *options)
{
    strings_free(&options->operands);
    strings_free(&options->given);
    strings_free(&options->carried);
    for (const Option *option = OPTIONS; option < OPTIONS + COUNT(OPTIONS); option++)
        if (option->kind == TEXTS)
            strings_free((void *)((char *)options + option->offset));
}
