/* A complaint is read as a series of diagnostics: an error with its context, quoted lines and
 * notes. One that names no secret file is passed on as it is. Of any other there remain the
 * author's own places and lines, and the compiler's sentences without literals, numbers and secret
 * names. */
#include "run/toolchain/secrets.h"

#include "base/paths.h"
#include "run/toolchain/lexer.h"
#include "run/toolchain/scan.h"

#define HIDDEN "..."
#define COMMON_WORDS TYPE_WORDS " struct enum union class std string vector NULL operator String"
#define HEADLINE \
    "(^|[: ])(fatal error|[Ee]rror|warning)(\\[[^]]*\\]| [A-Z]+[0-9]+)?:|Error:|" LINK_ERROR
#define LINK_ERROR "undefined reference|multiple definition"

typedef struct {
    const Source *source;
    Buf secret_text, open_text; /* Without white space, to know quoted lines again. */
    Buf secret_code,
        open_code; /* Open code is the author's, and the headers that they were given. */
    bool author_reads_secrets;
    Buf told;
} Censor;

static void censor_free(Censor *censor)
{
    Buf *parts[] = {&censor->secret_text, &censor->open_text, &censor->secret_code,
                    &censor->open_code, &censor->told};

    for (size_t i = 0; i < COUNT(parts); i++)
        buf_free(parts[i]);
}
DEFINE_AUTO(Censor, censor_free)

static void append_unspaced(Buf *to, Str text)
{
    for (Str token; str_token(&text, &token);)
        buf_append(to, token);
}

static const char *find_file(const Source *source, const char *line, bool is_secret)
{
    const char *first = NULL;

    FOR_EACH (file, &source->files) {
        const char *at = scan_find_word(str(line), path_name(file->name));
        if (at && file->is_secret == is_secret && (!first || at < first))
            first = at;
    }
    return first;
}

/* By name, or in a way that hides the name. */
static bool reads_secrets(const Source *source, const SourceFile *file)
{
    const char *text = buf_text(&file->text);

    return find_file(source, text, true) ||
           text_matches(text,
                        "#[ \t]*(include[ \t]+[^\"< \t]|embed|line)|\\.inc(bin|lude)|include_");
}

static void censor_open(Censor *censor, const Source *source)
{
    *censor = (Censor){.source = source};
    FOR_EACH (file, &source->files) {
        AUTO(Text) code = scan_code_only(buf_view(&file->text), source->language->comment);
        append_unspaced(file->is_secret ? &censor->secret_text : &censor->open_text,
                        buf_view(&file->text));
        buf_printf(file->is_secret ? &censor->secret_code : &censor->open_code, "%s\n", code);
        censor->author_reads_secrets |= !file->is_teachers && reads_secrets(source, file);
    }
}

/* GCC puts a number and a bar in front of a line that it quotes. */
static bool quotes(const char *line, const Buf *text)
{
    const char *bar = line + strspn(line, " 0123456789");
    AUTO(Buf) quoted = {0};

    append_unspaced(&quoted, str(*bar == '|' ? bar + 1 : line));
    return quoted.length && strstr(buf_text(text), buf_text(&quoted));
}

/* A name that the reference has too is part of the task. */
static bool is_secret_name(const Censor *censor, const char *word)
{
    return scan_has_word(buf_view(&censor->secret_code), word) &&
           !scan_has_word(buf_view(&censor->open_code), word) &&
           !scan_has_word(str(censor->source->reference_code), word) &&
           !token_is(&(Token){TOKEN_WORD, .text = str(word)}, COMMON_WORDS);
}

/* Where the text that a source file chose for a message starts. */
static Str without_free_text(const char *sentence)
{
    const Strings *openers =
        STRINGS("static assertion failed", "static_assert failed", "#error", "#warning", "#pragma",
                "is deprecated", "with attribute", "; did you mean");
    Str kept = str(sentence);

    FOR_EACH (opener, openers) {
        const char *at = strstr(sentence, *opener);
        if (at)
            kept =
                str_head(kept, (size_t)(at - sentence) + (**opener == ';' ? 0 : strlen(*opener)));
    }
    return kept;
}

/* An English word may be a name in the secret code too, but then it stands in quotes. */
static void append_sentence(const Censor *censor, Buf *to, const char *sentence)
{
    bool names_the_missing =
        text_matches(sentence, LINK_ERROR "|implicit declaration|No such file|file not found");
    bool is_quoted = false;

    for (Str rest = without_free_text(sentence); rest.length;) {
        size_t length = 1;
        while (is_word_letter(rest.data[0]) && length < rest.length &&
               is_word_letter(rest.data[length]))
            length++;
        AUTO(Text) word = str_copy(str_head(rest, length));
        bool is_hidden = false;
        if (*word == '"') {
            length = (size_t)((const char *)memrchr(rest.data, '"', rest.length) - rest.data) + 1;
            is_hidden = true;
        } else if (is_digit(*word)) {
            is_hidden = !text_ends_with(buf_text(to), "argument ");
        } else if (is_word_letter(*word)) {
            is_hidden = !names_the_missing &&
                        (is_quoted || strpbrk(word + 1, "_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ")) &&
                        is_secret_name(censor, word);
        }
        Str next = rest;
        if (*word == '\'' || *word == '`' || str_take_prefix(&next, "‘") ||
            str_take_prefix(&next, "’"))
            is_quoted = !is_quoted;
        buf_append(to, str(is_hidden ? HIDDEN : word));
        rest = str_skip(rest, length);
    }
}

/* FILE:LINE:COLUMN: or the like. */
static size_t place_length(const char *line, const char *file)
{
    const char *end = strstr(file, ": ");

    return end ? (size_t)(end + 2 - line) : strlen(line);
}

/* The author's functions that a secret line calls. */
static void append_calls(const Censor *censor, Buf *to, const Strings *lines)
{
    AUTO(Strings) own = {0};
    AUTO(Strings) called = {0};

    FOR_EACH (file, &censor->source->files)
        if (!file->is_teachers)
            scan_defined_functions(buf_view(&file->text), &own);
    FOR_EACH (line, lines)
        FOR_EACH (name, &own)
            if (quotes(*line, &censor->secret_text) && scan_has_word(str(*line), *name) &&
                strcmp(*name, "main") != 0 && !strings_contain(&called, *name))
                strings_add(&called, *name);
    AUTO(Text) names = strings_join(&called, " and ");
    buf_printf(to, "in the teacher's code%s%s: ", called.count ? ", where it uses " : "", names);
}

/* Leaves `to` empty if nothing of the line may be told. */
static void censor_line(const Censor *censor, const Strings *lines, const char *line, Buf *to)
{
    const char *secret = find_file(censor->source, line, true),
               *open = find_file(censor->source, line, false);
    bool is_headline = text_matches(line, HEADLINE);

    if (quotes(line, &censor->open_text)) {
        buf_append(to, str(line));
    } else if (quotes(line, &censor->secret_text)) {
        return;
    } else if (open && (!secret || open < secret) && (is_headline || strstr(line, "note: "))) {
        size_t length = place_length(line, open);
        AUTO(Text) sentence = str_copy(str_head(str(line + length), strcspn(line + length, ";")));
        buf_append(to, str_head(str(line), length));
        append_sentence(censor, to, secret ? sentence : line + length);
    } else if (is_headline && secret) {
        append_calls(censor, to, lines);
        append_sentence(censor, to, line + place_length(line, secret));
    } else if (is_headline || text_matches(line, "^ +(symbol|required|found):")) {
        append_sentence(censor, to, line);
    }
}

/* The compiler may offer a name from a secret header for a typo in the author's. */
static bool suggests_secret(const Censor *censor, const char *line)
{
    const char *at = strstr(line, "did you mean");

    if (!at)
        return false;
    for (at += strlen("did you mean"); *at && !is_word_letter(*at);)
        at++;
    size_t length = 0;
    while (is_word_letter(at[length]))
        length++;
    AUTO(Text) name = str_copy((Str){at, length});
    return is_secret_name(censor, name);
}

static void tell(Censor *censor, const Strings *lines)
{
    bool is_open = !censor->author_reads_secrets;
    AUTO(Buf) kept = {0};

    FOR_EACH (line, lines)
        is_open &= !find_file(censor->source, *line, true) && !suggests_secret(censor, *line);
    FOR_EACH (line, lines) {
        AUTO(Buf) censored = {0};
        bool marks_own_line = line > lines->items && text_matches(*line, "^[ |]*[ ~^]+$") &&
                              quotes(line[-1], &censor->open_text);
        if (is_open || marks_own_line)
            buf_append(&censored, str(*line));
        else
            censor_line(censor, lines, *line, &censored);
        if (censored.length)
            buf_printf(&kept, "%s\n", buf_text(&censored));
    }
    if (!strstr(buf_text(&censor->told), buf_text(&kept)))
        buf_append(&censor->told, buf_view(&kept));
}

static bool may_start_diagnostic(const Censor *censor, const char *line)
{
    return !is_space(*line) && !strstr(line, "note: ") && !quotes(line, &censor->secret_text) &&
           !quotes(line, &censor->open_text) &&
           (find_file(censor->source, line, true) || find_file(censor->source, line, false) ||
            text_matches(line, "^(error|warning|In |/|collect2)"));
}

char *complaint_without_secrets(const Source *source, const char *complaint)
{
    AUTO(Censor) censor = {0};
    AUTO(Strings) lines = {0};
    bool has_headline = false;

    censor_open(&censor, source);
    if (!censor.secret_text.length)
        return text_copy(complaint);
    for (Str rest = str(complaint), piece; str_split(&rest, '\n', &piece);) {
        AUTO(Text) line = str_copy(piece);
        if (has_headline && may_start_diagnostic(&censor, line)) {
            tell(&censor, &lines);
            strings_free(&lines);
            has_headline = false;
        }
        has_headline |= text_matches(line, HEADLINE);
        /* The linker's context, which may name a secret function and no file. */
        if (!text_matches(line, ": in function `|more undefined references"))
            strings_add(&lines, line);
    }
    tell(&censor, &lines);
    return censor.told.length ? str_copy(str_trim(buf_view(&censor.told)))
                              : text_copy("it does not compile together with the teacher's code");
}
