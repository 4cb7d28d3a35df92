#include "statement/page/latex.h"

#include "statement/page/latex_macros.h"

enum { DEEPEST = 24, LONGEST_QUOTE = 120 };

typedef enum {
    DO_PRINT, /* The row's text. */
    DO_BREAK,
    DO_HEADING, /* The row's text, or else the next argument. */
    DO_LITERAL,
    DO_FORMULA,
    DO_RAISE,
    DO_SAMPLE,
} Action;

/* A command first loses its options and `dropped` arguments. Any others are read as text. */
static const struct {
    const char *names;
    Action action;
    int dropped;
    const char *text;
} COMMANDS[] = {
    {"emph textbf textit textrm textsf textsc textsl textnormal text mbox underline uline bf it em "
     "rm sf sc sl bfseries itshape normalfont tiny scriptsize footnotesize small normalsize large "
     "Large LARGE huge Huge centering raggedright noindent indent hline toprule midrule bottomrule "
     "hfill vfill nobreak nopagebreak relax xspace protect maketitle ifplastex else fi left right "
     "problemyamlname nextsample remainingsamples url num numprint fbox - / ! @ ' ` \" ^ ~ =",
     DO_PRINT, 0, ""},
    {"label ref eqref cite vspace hspace includegraphics caption href color textcolor cline "
     "documentclass usepackage pagestyle thispagestyle tikzset usetikzlibrary displaysample "
     "graphicspath phantom author date",
     DO_PRINT, 1, ""},
    {"setlength setcounter addtolength epigraph exmpfile multicolumn multirow", DO_PRINT, 2, ""},
    {"illustration", DO_PRINT, 3, ""},
    {"quad qquad enspace space thinspace footnote ; :", DO_PRINT, 0, " "},
    {"dots ldots textellipsis", DO_PRINT, 0, "..."},
    {"textbackslash", DO_PRINT, 0, "\\"},
    {"textasciitilde", DO_PRINT, 0, "~"},
    {"textasciicircum", DO_PRINT, 0, "^"},
    {"textunderscore", DO_PRINT, 0, "_"},
    {"textless", DO_PRINT, 0, "<"},
    {"textgreater", DO_PRINT, 0, ">"},
    {"textbar", DO_PRINT, 0, "|"},
    {"textendash textemdash", DO_PRINT, 0, "—"},
    {"\\ par newline linebreak newpage clearpage pagebreak smallskip medskip bigskip", DO_BREAK, 0,
     NULL},
    {"problemname title section subsection subsubsection paragraph", DO_HEADING, 0, NULL},
    {"InputFile", DO_HEADING, 0, "Input"},
    {"OutputFile", DO_HEADING, 0, "Output"},
    {"Example Examples", DO_HEADING, 0, "Examples"},
    {"Note Notes Explanation Explanations", DO_HEADING, 0, "Note"},
    {"Constraints", DO_HEADING, 0, "Constraints"},
    {"Scoring Subtask Subtasks", DO_HEADING, 0, "Scoring"},
    {"Interaction", DO_HEADING, 0, "Interaction"},
    {"texttt t enquote lstinline", DO_LITERAL, 0, NULL},
    {"ensuremath", DO_FORMULA, 0, NULL},
    {"textsuperscript", DO_RAISE, 0, NULL},
    {"exmp", DO_SAMPLE, 0, NULL},
};

static const char LISTS[] = "itemize enumerate description compactitem shortitems shortnums";
static const char TABLES[] = "tabular tabularx longtable";
static const char PICTURES[] = "figure figure* wrapfigure tikzpicture picture comment";
static const char FORMULAS[] = "equation equation* align align* eqnarray eqnarray* gather gather* "
                               "displaymath math multline multline*";

typedef struct {
    Arena *arena;
    Blocks *blocks;
    Buf text; /* Of the block that is being read. */
    BlockKind kind;
    int lists, tables, nesting;
    bool in_literal;
} Reader;

static void read_text(Reader *reader, Str rest);

static bool is_among(Str name, const char *names)
{
    for (const char *at = names; name.length && name.data[0] && (at = strchr(at, name.data[0]));
         at++)
        if ((at == names || at[-1] == ' ') && str_equal(name, (Str){at, strcspn(at, " ")}))
            return true;
    return false;
}

static void put_space(Buf *text)
{
    if (text->length && text->data[text->length - 1] != ' ')
        buf_push(text, ' ');
}

static void put_escaped(Buf *text, Str plain)
{
    for (size_t i = 0; i < plain.length; i++) {
        char letter = plain.data[i];
        if (letter == '$' || letter == '`' || letter == '\\')
            buf_push(text, '\\');
        buf_push(text, letter);
    }
}

static void put_words(Reader *reader, Str plain)
{
    for (size_t i = 0; i < plain.length; i++)
        if (is_space(plain.data[i]))
            put_space(&reader->text);
        else
            put_escaped(&reader->text, (Str){plain.data + i, 1});
}

static void add_block(Reader *reader, BlockKind kind, Str text)
{
    int depth = kind == BLOCK_HEADING ? 0 : reader->lists + reader->tables;
    PUSH(reader->blocks, (Block){kind, depth, arena_keep(reader->arena, str_copy(text))});
}

static void end_block(Reader *reader)
{
    if (reader->in_literal || reader->kind == BLOCK_HEADING) {
        put_space(&reader->text);
        return;
    }
    Str text = str_trim(buf_view(&reader->text));
    if (text.length) {
        add_block(reader, reader->tables ? BLOCK_ITEM : reader->kind, text);
        reader->kind = BLOCK_PARAGRAPH;
    }
    buf_resize(&reader->text, 0);
}

static void add_heading(Reader *reader, Str source)
{
    if (reader->in_literal || reader->kind == BLOCK_HEADING) {
        read_text(reader, source);
        return;
    }
    end_block(reader);
    reader->kind = BLOCK_HEADING;
    read_text(reader, source);
    Str text = str_trim(buf_view(&reader->text));
    if (text.length)
        add_block(reader, BLOCK_HEADING, text);
    buf_resize(&reader->text, 0);
    reader->kind = BLOCK_PARAGRAPH;
}

/* In a sample, unlike in verbatim text, a sign such as # has a backslash in front. */
static void add_lines(Reader *reader, Str source, bool has_escapes)
{
    end_block(reader);
    AUTO(Buf) lines = {0};
    size_t length = 0;
    for (Str line; str_split(&source, '\n', &line);) {
        if (!lines.length && !str_trim(line).length)
            continue;
        for (size_t i = 0; i < line.length; i++) {
            i += has_escapes && line.data[i] == '\\' && i + 1 < line.length &&
                 strchr("#$%&_{}", line.data[i + 1]);
            put_escaped(&lines, (Str){line.data + i, 1});
        }
        buf_push(&lines, '\n');
        length = str_trim(line).length ? lines.length : length;
    }
    add_block(reader, BLOCK_LINES, str_head(buf_view(&lines), length));
}

static void put_formula(Reader *reader, Str source)
{
    source = str_trim(source);
    if (!source.length)
        return;
    Buf *text = &reader->text;
    buf_push(text, '$');
    for (size_t i = 0; i < source.length; i++) {
        char letter = source.data[i];
        if (letter == '\\') {
            i++;
            if (i < source.length && !is_space(source.data[i]))
                buf_printf(text, "\\%c", source.data[i]);
            else
                buf_append(text, str("\\ "));
        } else if (is_space(letter) || letter == '~' || letter == '&' || letter == '$') {
            put_space(text);
        } else {
            buf_push(text, letter);
        }
    }
    buf_push(text, '$');
}

static void put_literal(Reader *reader, Str source, void (*read)(Reader *, Str))
{
    if (reader->in_literal) {
        read(reader, source);
        return;
    }
    reader->in_literal = true;
    buf_push(&reader->text, '`');
    read(reader, source);
    buf_push(&reader->text, '`');
    reader->in_literal = false;
}

static void add_limit(Reader *reader, const char *label, Str source)
{
    if (!str_trim(source).length)
        return;
    put_words(reader, str(label));
    read_text(reader, source);
    end_block(reader);
}

/* Its arguments are the title, the two files, the time and the memory. */
static void begin_problem(Reader *reader, Str *rest)
{
    Str arguments[5] = {0};
    for (size_t i = 0;
         i < COUNT(arguments) && str_is(str_head(str_trim(str_head(*rest, 80)), 1), "{"); i++)
        arguments[i] = latex_take_argument(rest);
    add_heading(reader, arguments[0]);
    add_limit(reader, "Time limit: ", arguments[3]);
    add_limit(reader, "Memory limit: ", arguments[4]);
}

static void begin_environment(Reader *reader, Str *rest)
{
    Str name = latex_take_argument(rest);
    if (is_among(name, FORMULAS)) {
        put_space(&reader->text);
        put_formula(reader, latex_take_environment(rest, name));
        return;
    }
    latex_take_option(rest);
    if (is_among(name, PICTURES)) {
        latex_take_environment(rest, name);
        return;
    }
    end_block(reader);
    if (latex_is_verbatim(name)) {
        add_lines(reader, latex_take_environment(rest, name), false);
    } else if (is_among(name, "Input Output Interaction")) {
        add_heading(reader, name);
    } else if (str_is(name, "problem")) {
        begin_problem(reader, rest);
    } else if (is_among(name, LISTS)) {
        reader->lists++;
    } else if (is_among(name, TABLES)) {
        reader->tables++;
        latex_take_argument(rest);
    }
    if (is_among(name, "minipage tabularx"))
        latex_take_argument(rest);
}

static void end_environment(Reader *reader, Str name)
{
    end_block(reader);
    reader->lists -= reader->lists && is_among(name, LISTS);
    reader->tables -= reader->tables && is_among(name, TABLES);
}

static void act(Reader *reader, Action action, const char *text, Str *rest)
{
    switch (action) {
    case DO_PRINT:
        put_words(reader, str(text));
        break;
    case DO_BREAK:
        end_block(reader);
        break;
    case DO_HEADING:
        add_heading(reader, text ? str(text) : latex_take_argument(rest));
        break;
    case DO_LITERAL:
        put_literal(reader, latex_take_argument(rest), read_text);
        break;
    case DO_FORMULA:
        put_formula(reader, latex_take_argument(rest));
        break;
    case DO_RAISE: {
        Str raised = latex_take_argument(rest);
        if (!is_among(raised, "st nd rd th"))
            put_words(reader, str("^"));
        read_text(reader, raised);
        break;
    }
    case DO_SAMPLE:
        add_heading(reader, str("Sample Input"));
        add_lines(reader, latex_take_argument(rest), true);
        add_heading(reader, str("Sample Output"));
        add_lines(reader, latex_take_argument(rest), true);
        break;
    }
}

static bool read_listed_command(Reader *reader, Str name, Str *rest)
{
    for (size_t i = 0; i < COUNT(COMMANDS); i++) {
        if (!is_among(name, COMMANDS[i].names))
            continue;
        if (COMMANDS[i].dropped || COMMANDS[i].action != DO_PRINT) {
            str_take_prefix(rest, "*");
            latex_take_option(rest);
        }
        for (int dropped = 0; dropped < COMMANDS[i].dropped; dropped++)
            latex_take_argument(rest);
        act(reader, COMMANDS[i].action, COMMANDS[i].text, rest);
        return true;
    }
    return false;
}

static void read_command(Reader *reader, Str *rest)
{
    Str name = latex_take_command(rest);
    if (str_is(name, "begin")) {
        begin_environment(reader, rest);
    } else if (str_is(name, "end")) {
        end_environment(reader, latex_take_argument(rest));
    } else if (str_is(name, "item")) {
        end_block(reader);
        reader->kind = reader->kind == BLOCK_HEADING ? BLOCK_HEADING : BLOCK_ITEM;
        read_text(reader, latex_take_option(rest));
    } else if (str_is(name, "verb")) {
        put_literal(reader, latex_take_verb(rest), put_words);
    } else if (is_among(name, "tt ttfamily")) {
        put_literal(reader, str_trim(latex_take_until(rest, "\n\n")), read_text);
    } else if (is_among(name, "( [")) {
        put_formula(reader, latex_take_until(rest, name.data[0] == '(' ? "\\)" : "\\]"));
    } else if (str_is(name, ",")) {
        if (!rest->length || !is_digit(rest->data[0]))
            put_space(&reader->text);
    } else if (!read_listed_command(reader, name, rest)) {
        /* An unknown command stays in sight, so that its sentence counts as unread. */
        if (name.length && is_word_letter(name.data[0]) && name.data[0] != '_')
            put_words(reader, str("\\"));
        put_words(reader, name);
    }
}

/* Reads a short quotation as a literal. A quote that is not closed soon is only a sign. */
static bool read_quotation(Reader *reader, Str *rest)
{
    static const struct {
        const char *open, *close;
    } QUOTES[] = {{"``", "''"}, {"``", "\""}, {"`", "'"}, {"\"", "\""},
                  {"<<", ">>"}, {"'", "'"},   {"“", "”"}};
    if (!strchr("`\"<'\xe2", rest->data[0]))
        return false;
    if (reader->text.length && is_word_letter(reader->text.data[reader->text.length - 1]))
        return false;
    for (size_t i = 0; i < COUNT(QUOTES); i++) {
        Str near = str_head(*rest, LONGEST_QUOTE);
        if (!str_take_prefix(&near, QUOTES[i].open) || !str_contains(near, QUOTES[i].close))
            continue;
        Str inside = latex_take_until(&near, QUOTES[i].close);
        if (QUOTES[i].open[0] == '\'' && near.length && is_word_letter(near.data[0]))
            continue;
        if (QUOTES[i].open[0] == '\'' && reader->text.length &&
            strchr("$`", reader->text.data[reader->text.length - 1]))
            continue;
        *rest = str_skip(*rest, (size_t)(near.data - rest->data));
        put_literal(reader, inside, read_text);
        return true;
    }
    return false;
}

static void read_spaces(Reader *reader, Str *rest)
{
    int line_feeds = 0;
    for (; rest->length && is_space(rest->data[0]); *rest = str_skip(*rest, 1))
        line_feeds += rest->data[0] == '\n';
    if (line_feeds > 1)
        end_block(reader);
    else
        put_space(&reader->text);
}

static void read_next(Reader *reader, Str *rest)
{
    char letter = rest->data[0];
    if (letter == '\\') {
        read_command(reader, rest);
    } else if (letter == '{') {
        read_text(reader, latex_take_argument(rest));
    } else if (is_space(letter)) {
        read_spaces(reader, rest);
    } else if (str_take_prefix(rest, "$$")) {
        put_formula(reader, latex_take_until(rest, "$$"));
    } else if (str_take_prefix(rest, "$")) {
        put_formula(reader, latex_take_until(rest, "$"));
    } else if (!reader->in_literal &&
               (str_take_prefix(rest, "---") || str_take_prefix(rest, "--"))) {
        put_words(reader, str("—"));
    } else if (!read_quotation(reader, rest)) {
        if (letter == '&' && reader->tables)
            put_words(reader, str(" | "));
        else if (letter != '}')
            put_words(reader, letter == '~' ? str(" ") : str_head(*rest, 1));
        *rest = str_skip(*rest, 1);
    }
}

static void read_text(Reader *reader, Str rest)
{
    if (reader->nesting >= DEEPEST) {
        put_words(reader, rest);
        return;
    }
    reader->nesting++;
    while (rest.length)
        read_next(reader, &rest);
    reader->nesting--;
}

bool latex_is_likely(Str text)
{
    static const char *const STARTS[] = {"\\problemname",  "\\begin{problem}", "\\InputFile",
                                         "\\begin{Input}", "\\section",        "\\subsection",
                                         "\\documentclass"};
    for (Str line; str_split(&text, '\n', &line);) {
        line = str_trim(line);
        for (size_t i = 0; i < COUNT(STARTS); i++)
            if (str_take_prefix(&line, STARTS[i]))
                return true;
    }
    return false;
}

void latex_blocks(Str text, Arena *arena, Blocks *blocks)
{
    AUTO(Buf) source = {0};
    latex_expand(text, &source);
    Reader reader = {.arena = arena, .blocks = blocks, .kind = BLOCK_PARAGRAPH};
    read_text(&reader, buf_view(&source));
    end_block(&reader);
    buf_free(&reader.text);
}
