/* The text tells which names a program may open, and something else must confirm that it does. For
 * C and C++ that is the built program, which lacks what the preprocessor has left out. Other
 * languages name a missing file when they fail. A file that was written is simply there. */
#include "run/problem/named_files.h"

#include "base/paths.h"
#include "run/toolchain/scan.h"

#include <regex.h>

#define OPENERS "freopen fopen ifstream ofstream open FileOutputStream FileWriter PrintWriter"
#define NAME "[[:alpha:]_][[:alnum:]_]*"
#define BORDER "(^|[^[:alnum:]_])"
/* Around a call that is made only on the author's machine. */
#define GUARD "if *\\( *(std::)?(fopen|ifstream|access|getenv|argc|(std::)?filesystem)"

typedef struct {
    const Program *program;
    Blob built;
    Text text; /* Without comments, and without the literals that were not compiled. */
    Text code; /* The text without comments and literals. */
    Text read, written;
} Scan;

static void scan_free(Scan *scan)
{
    text_free(&scan->text);
    blob_free(&scan->built);
    text_free(&scan->code);
    text_free(&scan->read);
    text_free(&scan->written);
}
DEFINE_AUTO(Scan, scan_free)

/* What the pattern's second group matches, or NULL. */
static char *capture(const char *text, const char *pattern)
{
    regex_t compiled;
    regmatch_t groups[3];

    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE) != 0)
        return NULL;
    bool found = regexec(&compiled, text, COUNT(groups), groups, 0) == 0;
    regfree(&compiled);
    return found ? str_copy(
                       (Str){text + groups[2].rm_so, (size_t)(groups[2].rm_eo - groups[2].rm_so)})
                 : NULL;
}

/* Of the last function before `at` that has a parameter of that name, or NULL. */
static char *function_with_parameter(const Scan *scan, Str name, size_t at)
{
    AUTO(Text) declared = text_format(
        "(^|[ \t])(" NAME ") *\\([^()]*[[:alnum:]>][ &*]+%.*s *(=[^()]*)?\\)", STR_ARGS(name));
    char *last = NULL;

    for (Str rest = {scan->code, at}, line; str_split(&rest, '\n', &line);) {
        AUTO(Text) copy = str_copy(line);
        char *function = scan_has_word(line, "string") || scan_has_word(line, "str") ||
                                 scan_has_word(line, "char")
                             ? capture(copy, declared)
                             : NULL;
        if (function) {
            free(last);
            last = function;
        }
    }
    return last;
}

/* The literal that a macro or a variable has, or that is passed for a parameter, as in
 * setIO("cows"). `at` is where the name is used. */
static char *value_of(const Scan *scan, Str name, size_t at)
{
    AUTO(Text) function = function_with_parameter(scan, name, at);
    AUTO(Text) call =
        function ? text_format(BORDER "%s *\\( *(\"[^\"]+\"|" NAME ") *\\)", function) : NULL;
    AUTO(Text) passed = call ? capture(scan->text, call) : str_copy(name);

    if (!passed || passed[0] == '"')
        return passed ? text_replace(passed, "\"", "") : NULL;
    AUTO(Text) assigned = text_format(BORDER "%s[][ \t=]+\"([^\"]+)\"[ \t\r]*(;|$)", passed);
    return capture(scan->text, assigned);
}

/* The first argument, if it is made of literals and of names that stand for some. */
static char *read_file_name(const Scan *scan, size_t at, bool *is_joined)
{
    const char *text = scan->text;
    AUTO(Buf) name = {0};

    for (int depth = 0; text[at] && depth >= 0 && (depth || text[at] != ',');) {
        bool is_comment;
        size_t length = scan_prose(text + at, scan->program->language->comment, &is_comment);
        if (length > 1 && !is_comment)
            buf_append(&name, (Str){text + at + 1, length - 2});
        if (!length && is_word_letter(text[at])) {
            while (is_word_letter(text[at + length]))
                length++;
            AUTO(Text) value = value_of(scan, (Str){text + at, length}, at);
            if (!value && text[at + length] != '(')
                return NULL;
            buf_append(&name, str(value));
        }
        *is_joined |= text[at] == '+' || text[at] == '.';
        depth += (text[at] == '(') - (text[at] == ')' || text[at] == '}');
        at += MAX(length, 1);
    }
    return name.length && !text_starts_with(name.data, "/dev/") ? buf_take(&name) : NULL;
}

static bool is_guarded(const Scan *scan, size_t at)
{
    enum { LINES_BACK = 4 };
    size_t start = at;

    for (int lines = 0; start && lines < LINES_BACK && scan->code[start - 1] != '}'; start--)
        lines += scan->code[start - 1] == '\n';
    AUTO(Text) near = str_copy((Str){scan->code + start, at - start});
    return text_matches(near, GUARD);
}

static bool is_built_in(const Scan *scan, const char *text)
{
    Str built = blob_view(&scan->built);

    return !built.length || memmem(built.data, built.length, text, strlen(text) + 1);
}

/* A short word may be the end of one of the library's. */
static bool is_built_in_whole(const Scan *scan, const char *text)
{
    AUTO(Buf) whole = {0};
    Str built = blob_view(&scan->built);

    buf_push(&whole, '\0');
    buf_append(&whole, str(text));
    return !built.length || memmem(built.data, built.length, whole.data, whole.length + 1);
}

static void note_call(Scan *scan, Str opener, size_t at)
{
    const char *text = scan->text;
    size_t start = at + strspn(scan->code + at, " \t");
    bool is_joined = false;

    while (str_contains(opener, "stream") && (is_word_letter(text[start]) || text[start] == ' '))
        start++;
    if (text[start] != '(' && text[start] != '{')
        return;
    AUTO(Text) name = read_file_name(scan, start + 1, &is_joined);
    AUTO(Text) call = str_copy((Str){text + start, strcspn(text + start, ";\n")});
    AUTO(Text) object = str_copy((Str){text + at - MIN(at, 12), MIN(at, 12)});
    if (!name || strstr(call, "stderr") || is_guarded(scan, at) ||
        (str_is(opener, "freopen") && !is_built_in(scan, "freopen") &&
         !is_built_in(scan, "freopen64")) ||
        (!is_joined && !is_built_in(scan, name)))
        return;
    bool writes = str_is(opener, "ofstream") || str_contains(opener, "Output") ||
                  str_contains(opener, "Writer") ||
                  text_matches(call, "^[^)]*(\\)[^,]*)?, *(mode *= *)?[\"'][wa]|ios::out") ||
                  text_matches(object, "(out|fo)\\.open$");
    Text *found = writes ? &scan->written : &scan->read;
    if (!*found)
        *found = text_copy(text_starts_with(name, "./") ? name + 2 : name);
}

static void read_text(Scan *scan, Str source)
{
    const char *comment = scan->program->language->comment;
    AUTO(Text) unconditional = scan_code_only(source, comment);

    scan->code = text_copy(unconditional);
    scan->text = str_copy(source);
    scan_blank_conditionals(unconditional);
    for (size_t at = 0, last_code = 0, length; scan->text[at]; at += MAX(length, 1)) {
        bool is_comment;
        length = scan_prose(scan->text + at, comment, &is_comment);
        last_code = is_space(scan->code[at]) ? last_code : at;
        bool is_passed_conditionally = length > 2 && scan->code[last_code] == '(' &&
                                       unconditional[last_code] != '(' &&
                                       scan->text[at + length] == ')';
        AUTO(Text) literal =
            is_passed_conditionally ? str_copy((Str){scan->text + at + 1, length - 2}) : NULL;
        if (length && (is_comment || (literal && !is_built_in_whole(scan, literal))))
            memcpy(scan->text + at, scan->code + at, length);
    }
}

static void scan_program(Scan *scan)
{
    const Program *program = scan->program;
    AUTO(Text) source = path_join(program->folder, program->main);
    AUTO(Text) built = path_join(program->folder, "program");
    AUTO(Blob) text = {0};
    Error unreadable;

    if (!*program->main || !blob_load(&text, source, &unreadable) ||
        (language_can(program->language, ABILITY_GCC_OPTIONS) &&
         !blob_load(&scan->built, built, &unreadable)))
        return;
    read_text(scan, blob_head(&text));
    for (Str openers = str(OPENERS), opener; str_token(&openers, &opener);) {
        AUTO(Text) word = str_copy(opener);
        for (const char *at = scan->code; (at = scan_find_word(str(at), word));) {
            at += opener.length;
            note_call(scan, opener, (size_t)(at - scan->code));
        }
    }
}

char *named_files_advice(const Problem *problem, const Runner *runner, bool has_run)
{
    const ProgramRules *rules = &problem->rules;
    AUTO(Scan) scan = {.program = runner->program};
    Buf advice = {0};

    if (rules->problem_place)
        return NULL;
    scan_program(&scan);
    if (!scan.built.size) {
        AUTO(Text) log = str_copy(has_run ? run_log(&runner->facts) : str(""));
        text_free(&scan.read);
        scan.read = capture(log, "(or directory: '|FileNotFoundException: |directory, open ')"
                                 "([^' ]+)");
    }
    if (has_run && runner->left_file.length) {
        text_free(&scan.written);
        scan.written = text_copy(buf_text(&runner->left_file));
    }
    bool reads = scan.read && !str_is(str(rules->input_file), scan.read);
    bool writes = scan.written && !str_is(str(rules->output_file), scan.written) &&
                  !(has_run && runner->output.size) &&
                  (reads || (has_run && (runner->left_file.length || rules_place_files(rules) ||
                                         problem->kind->converses)));
    if (!reads && !writes)
        return NULL;
    if (reads)
        buf_printf(&advice, "reads the file %s%s", scan.read, writes ? " and " : "");
    if (writes)
        buf_printf(&advice, "writes the file %s", scan.written);
    if (problem->kind->converses || (reads && !name_is_plain(scan.read)) ||
        (writes && !name_is_plain(scan.written))) {
        buf_append(&advice, str("; have it use standard input and output"));
        return buf_take(&advice);
    }
    buf_append(&advice, str("; give"));
    if (reads)
        buf_printf(&advice, " --input-file %s", scan.read);
    if (writes)
        buf_printf(&advice, " --output-file %s", scan.written);
    return buf_take(&advice);
}
