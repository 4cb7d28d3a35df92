#include "statement/page/unmarked.h"

#include "statement/page/notation.h"
#include "statement/page/plain/plain_formulas.h"

enum { MOST_NAMES = 100 };

static const char *const RELATIONS[] = {"<", ">", "≤",    "≥",    "≦",   "≧",
                                        "⩽", "≠", "\\le", "\\lt", "\\ge"};
static const char *const OTHER_SIGNS[] = {"=", "×", "·", "⋅", "*", "+", "..."};

/* A formula or a literal without its marks, or the words between two. */
typedef struct {
    char mark; /* Or 0. */
    Str text;
} Piece;

static bool take_piece(Str *rest, Piece *piece)
{
    if (!rest->length)
        return false;
    piece->mark = strchr("$`", rest->data[0]) ? rest->data[0] : 0;
    size_t start = piece->mark != 0, end = start;
    while (end < rest->length &&
           (piece->mark ? rest->data[end] != piece->mark : !strchr("$`", rest->data[end])))
        end += 1 + (rest->data[end] == '\\');
    piece->text = str_skip(str_head(*rest, end), start);
    *rest = str_skip(*rest, end + start);
    return true;
}

static void add_piece(Buf *out, char mark, Str text)
{
    if (mark)
        buf_printf(out, "%c%.*s%c", mark, STR_ARGS(text), mark);
    else
        buf_append(out, text);
}

static bool has_relation(Str text)
{
    for (size_t i = 0; i < COUNT(RELATIONS); i++)
        if (str_contains(text, RELATIONS[i]))
            return true;
    return false;
}

static bool has_relation_in(const char *text, char mark)
{
    Piece piece;

    for (Str rest = str(text); take_piece(&rest, &piece);)
        if (piece.mark == mark && has_relation(piece.text))
            return true;
    return false;
}

static bool is_at_edge(Str words, Str sign, bool at_end)
{
    words = str_trim(words);
    return words.length >= sign.length &&
           str_equal(sign, at_end ? str_skip(words, words.length - sign.length)
                                  : str_head(words, sign.length));
}

static bool has_sign_at_edge(Piece piece, bool at_end)
{
    for (size_t i = 0; !piece.mark && i < COUNT(RELATIONS) + COUNT(OTHER_SIGNS); i++)
        if (is_at_edge(piece.text,
                       str(i < COUNT(RELATIONS) ? RELATIONS[i] : OTHER_SIGNS[i - COUNT(RELATIONS)]),
                       at_end))
            return true;
    return false;
}

static bool starts_with_word(Str text)
{
    return text.length && is_word_letter(text.data[text.length > 1 && strchr("-|(", text.data[0])]);
}

/* Takes the marks off the operands of a sign that has none, so that they are found with it. A
 * comparison that is written as code becomes a formula. */
static void loosen(Buf *out, const char *text, bool reads_code)
{
    Piece before = {0}, piece;
    bool compares = has_relation_in(text, 0);

    for (Str rest = str(text); take_piece(&rest, &piece); before = piece) {
        Str after = rest;
        Piece next = {0};
        bool may_change = (piece.mark == '$' || reads_code) && starts_with_word(piece.text) &&
                          !str_contains(piece.text, "\\");

        take_piece(&after, &next);
        if (compares && may_change &&
            (has_sign_at_edge(before, true) || has_sign_at_edge(next, false)))
            add_piece(out, 0, piece.text);
        else if (reads_code && piece.mark && starts_with_word(piece.text) &&
                 piece.text.length > 2 && has_relation(piece.text))
            add_piece(out, '$', piece.text);
        else
            add_piece(out, piece.mark, piece.text);
    }
}

/* The name that a text such as a_i or a[i] starts with. */
static Str leading_name(Str text)
{
    size_t length = 0;

    while (length < text.length && is_word_letter(text.data[length]) && text.data[length] != '_')
        length++;
    return str_head(text, length);
}

static void add_compared_names(Strings *names, const char *text)
{
    Piece piece;

    for (Str rest = str(text); take_piece(&rest, &piece);) {
        for (Str tex = piece.mark == '$' && has_relation(piece.text) ? piece.text : (Str){0};
             tex.length;) {
            AUTO(Text) name = str_copy(leading_name(tex));

            if (name[0] && !is_digit(name[0]) && names->count < MOST_NAMES &&
                !strings_contain(names, name))
                strings_add(names, name);
            tex = str_skip(tex, MAX(strlen(name), 1));
        }
    }
}

/* Code that is a name which the page compares, with or without an index, is a formula. */
static const char *mark_names(const char *text, const Strings *names, Arena *arena)
{
    AUTO(Buf) out = {0};
    Piece piece;

    for (Str rest = str(text); take_piece(&rest, &piece);) {
        AUTO(Text) name = str_copy(leading_name(piece.text));
        Str after = str_skip(piece.text, strlen(name));
        bool is_name =
            strings_contain(names, name) && (!after.length || strchr("_[ ,+-", after.data[0]));

        add_piece(&out, piece.mark && is_name ? '$' : piece.mark, piece.text);
    }
    return arena_keep(arena, str_copy(buf_view(&out)));
}

/* In a format with no formula at all, each token is one. */
static const char *mark_tokens(const char *lines, Arena *arena)
{
    AUTO(Buf) out = {0};

    if (strpbrk(lines, "$`\\;") || strstr(lines, "{\n") || has_sentence(str(lines)) ||
        !lines[strspn(lines, "0123456789-.# \n")])
        return lines;
    for (Str rest = str(lines), line; str_split(&rest, '\n', &line);) {
        const char *space = "";
        for (Str token; str_token(&line, &token); space = " ")
            buf_printf(&out, "%s$%.*s$", space, STR_ARGS(token));
        buf_push(&out, '\n');
    }
    return arena_keep(arena, str_copy(buf_view(&out)));
}

/* Whether its author marks formulas. A few raised numbers among unmarked bounds do not show that.
 */
static bool is_marked_up(const Page *page)
{
    bool has_formula = false, has_unmarked = false;

    for (int section = 0; section < SECTION_NOTES; section++) {
        FOR_EACH (block, &page->sections[section]) {
            if (has_relation_in(block->text, '$'))
                return true;
            has_formula |= strchr(block->text, '$') != NULL;
            has_unmarked |= has_relation_in(block->text, 0) || has_relation_in(block->text, '`');
        }
    }
    return has_formula && !has_unmarked;
}

/* Whether a text with no formula has such a name as a word, as in "an integer n". */
static bool has_bare_name(const char *text, const Strings *names)
{
    for (Str rest = str(strchr(text, '$') ? "" : text), word; str_token(&rest, &word);) {
        AUTO(Text) name = str_copy(leading_name(word));

        if (strlen(name) == 1 && !strchr("aAI", name[0]) && strings_contain(names, name) &&
            !str_contains(word, ".e."))
            return true;
    }
    return false;
}

void unmarked_find_formulas(Page *page, Arena *arena)
{
    bool is_marked = is_marked_up(page), is_in_code = false, has_format = false;
    AUTO(Strings) names = {0};

    for (int section = 0; is_marked && section < SECTION_NOTES; section++)
        FOR_EACH (block, &page->sections[section])
            add_compared_names(&names, block->text);
    for (int section = 0; section < SECTION_NOTES; section++) {
        FOR_EACH (block, &page->sections[section]) {
            AUTO(Buf) loose = {0};

            if (block->kind == BLOCK_LINES) {
                /* Further blocks may show fixed words. */
                if (section == SECTION_INPUT && !(has_format && is_marked))
                    block->text = mark_tokens(block->text, arena);
                has_format |= section == SECTION_INPUT;
            } else if (!is_marked || has_relation_in(block->text, 0) ||
                       (section == SECTION_INPUT && has_bare_name(block->text, &names))) {
                loosen(&loose, block->text, !is_marked);
                is_in_code |=
                    !is_marked && (has_relation_in(block->text, '`') ||
                                   (has_relation_in(block->text, 0) && strchr(block->text, '`')));
                block->text = plain_mark_formulas(buf_text(&loose), arena);
                add_compared_names(&names, block->text);
            }
        }
    }
    for (int section = 0; is_in_code && section < SECTION_NOTES; section++)
        FOR_EACH (block, &page->sections[section])
            if (block->kind != BLOCK_LINES)
                block->text = mark_names(block->text, &names, arena);
}
