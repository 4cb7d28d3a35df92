/* A formula is operands with signs between them. Each function here that takes an atom and returns
 * one gives the atom after what it read, or NULL if that does not start there. */
#include "statement/page/plain/plain_formulas.h"

#include "statement/page/plain/plain_atoms.h"

enum { DEEPEST = 6, ATOMS_BEFORE_DOTS = 24, MOST_LEARNED = 16, LONGEST_LEARNED = 3 };

/* The article is never followed by these, so an "a" in front of one is a name. */
static const char AFTER_A_NAME[] =
    "and or is are was has have of to in on at by with from for that which such as if then be "
    "will must can may does denotes denoting contains consists consisting equals the itself";
static const char NEVER_A_NAME[] =
    "and or is are be the of to in if that with for where when all each than not it";

static const Atom *expression(const Atom *at, int depth);

static bool is_sign(const Atom *atom)
{
    return atom->kind == ATOM_RELATION || atom->kind == ATOM_OPERATOR;
}

static bool is_english(const Atom *name)
{
    const Atom *next = name + 1;
    if (!next->after_space && str_is(next->text, "-") && next[1].kind == ATOM_WORD)
        return !str_is(next[1].text, "th") && plain_is_among(name->text, "e");
    if (str_is(name->text, "I"))
        return next->kind == ATOM_WORD;
    if (!plain_is_among(name->text, "a") || !next->after_space ||
        (plain_is_among(next->text, "b") && !str_is(next[1].text, "-")))
        return false;
    if (next->kind == ATOM_WORD)
        return !plain_is_among(next->text, AFTER_A_NAME);
    if (next->kind == ATOM_OPEN)
        return next[1].kind == ATOM_WORD;
    return next->kind == ATOM_NUMBER || next->kind == ATOM_NAME || next->kind == ATOM_QUOTED ||
           next->kind == ATOM_MARKED;
}

static bool holds(const Atom *from, const Atom *to, AtomKind kind)
{
    while (from < to && from->kind != kind)
        from++;
    return from < to;
}

static const Atom *bracket(const Atom *at, int depth)
{
    if (depth >= DEEPEST || (at->kind != ATOM_OPEN && at->kind != ATOM_BAR))
        return NULL;
    const Atom *end = expression(at + 1, depth + 1);
    return end && end->kind == (at->kind == ATOM_BAR ? ATOM_BAR : ATOM_CLOSE) ? end + 1 : NULL;
}

/* A word is an operand only where the signs around it show that. */
static bool is_operand_word(const Atom *at, const Atom *before, int depth)
{
    const Atom *next = at + 1;

    if (before && (before->kind == ATOM_DOTS || before->kind == ATOM_COMMA) &&
        at->text.length == 2 && strchr("nmkqNMKQHWT", at->text.data[1]) &&
        !plain_is_among(at->text, "in on"))
        return before->kind == ATOM_DOTS || before[-1].kind == ATOM_DOTS || is_sign(next) ||
               depth > 0;
    if (next->kind == ATOM_OPEN && !next->after_space)
        return next[1].kind != ATOM_WORD ? !str_is(next[1].text, "s") : before != NULL;
    if (plain_is_among(at->text, NEVER_A_NAME))
        return false;
    if (next->kind == ATOM_RELATION || (depth > 0 && next->kind == ATOM_BAR))
        return true;
    if (before && before->kind == ATOM_COMMA)
        return next->kind == ATOM_COMMA && (next[1].kind == ATOM_NAME || is_sign(next + 2)) &&
               at->text.length <= 3;
    return before && (is_sign(before) || str_is(before->text, "{"));
}

/* `before` is the atom in front, if that is part of the same formula. */
static const Atom *operand(const Atom *at, const Atom *before, int depth)
{
    if (at->kind == ATOM_DASH && (before || !at[1].after_space))
        before = at++;
    const Atom *end = at + 1;
    if (at->kind == ATOM_OPEN || at->kind == ATOM_BAR)
        end = bracket(at, depth);
    else if (at->kind == ATOM_WORD)
        end = is_operand_word(at, before, depth) ? end : NULL;
    else if (at->kind == ATOM_NAME)
        end = (before && is_sign(before)) || !is_english(at) ? end : NULL;
    else if (at->kind != ATOM_NUMBER && !(at->kind == ATOM_DOTS && before))
        end = NULL;

    while (end && !end->after_space) {
        const Atom *closed = end->kind == ATOM_OPEN ? bracket(end, depth) : NULL;
        if (closed && (!holds(end, closed, ATOM_RELATION) || end->text.data[0] == '{'))
            end = closed;
        else if (end->kind == ATOM_RAISED || end->kind == ATOM_NAME || end->kind == ATOM_NUMBER)
            end++;
        else
            return !before && end == at + 1 && at->kind == ATOM_WORD && end->kind == ATOM_OPEN
                       ? NULL
                       : end;
    }
    return end;
}

/* Whether a list goes on after this comma to its dots or to a relation. */
static bool list_reaches(const Atom *comma, AtomKind kind)
{
    for (const Atom *at = comma + 1; at < comma + ATOMS_BEFORE_DOTS; at++) {
        if (at->kind == kind)
            return true;
        bool is_word = at->kind == ATOM_WORD && at[1].kind != ATOM_RELATION && at->text.length > 3;
        bool is_aside = at->kind == ATOM_OPEN && at->after_space;
        bool is_next_bound = at->kind == ATOM_NUMBER && at[-1].kind == ATOM_COMMA;
        if (is_word || is_aside || at->kind == ATOM_END || at->kind == ATOM_RELATION ||
            at->kind >= ATOM_QUOTED || (kind == ATOM_RELATION && is_next_bound) ||
            plain_is_among(at->text, NEVER_A_NAME))
            return false;
    }
    return false;
}

static bool comma_joins(const Atom *comma, int relations)
{
    if (comma[-1].kind == ATOM_DOTS || list_reaches(comma, ATOM_DOTS))
        return true;
    if (relations && comma[-1].kind == ATOM_NUMBER && comma[-2].kind == ATOM_RELATION &&
        comma[1].after_space)
        return false;
    if (comma[1].kind == ATOM_NUMBER || comma[1].kind == ATOM_DASH)
        return !comma[1].after_space && relations < 2;
    return !comma[1].after_space || list_reaches(comma, ATOM_RELATION);
}

static const Atom *expression(const Atom *at, int depth)
{
    const Atom *end = operand(at, depth ? at - 1 : NULL, depth);
    for (int relations = 0; end;) {
        const Atom *next = NULL;
        bool is_times =
            str_is(end->text, "x") && end[-1].kind == ATOM_NUMBER && end[1].kind == ATOM_NUMBER;
        bool joins = end->kind == ATOM_COMMA ? depth > 0 || comma_joins(end, relations)
                                             : is_sign(end) || end->kind == ATOM_DASH ||
                                                   end->kind == ATOM_DOTS || is_times;
        if (end->kind == ATOM_DOTS && (is_sign(end + 1) || end[1].kind == ATOM_COMMA))
            next = end + 1;
        else if (joins)
            next = operand(end + 1, end, depth);
        else if (end[-1].kind == ATOM_DOTS)
            next = operand(end, end - 1, depth);
        if (!next)
            break;
        relations += end->kind == ATOM_RELATION;
        end = next;
    }
    return end;
}

/* The brackets around a remark, as in "n (n > 0)", belong to the sentence. */
static const Atom *formula(const Atom *at)
{
    const Atom *end = expression(at, 0);
    if (end && str_is(at->text, "(") && bracket(at, 0) == end &&
        (holds(at, end, ATOM_RELATION) || !holds(at, end, ATOM_COMMA)))
        return NULL;
    return end;
}

static void write_formula(Buf *out, const Atom *from, const Atom *to)
{
    buf_push(out, '$');
    for (const Atom *at = from; at < to; at++) {
        if (at > from && at->after_space)
            buf_push(out, ' ');
        Str text = str_skip(at->text, at->text.data[0] == '\\');
        if (at > from && at[-1].kind == ATOM_NUMBER && str_is(text, "x") &&
            at[1].kind == ATOM_NUMBER)
            text = str("×");
        for (size_t i = 0; i < text.length; i++)
            if (text.data[i] != ' ')
                buf_push(out, text.data[i]);
    }
    buf_push(out, '$');
}

/* A short word that a bound has as an operand, such as len, is a name in all of the line. */
static void learn_names(Atoms *atoms)
{
    Str names[MOST_LEARNED];
    size_t count = 0;
    for (const Atom *at = atoms->items; at->kind != ATOM_END;) {
        const Atom *end = formula(at);
        bool is_bound = end && holds(at, end, ATOM_RELATION);
        for (end = end ? end : at + 1; at < end; at++)
            if (is_bound && at->kind == ATOM_WORD && at->text.length <= LONGEST_LEARNED &&
                at[1].kind != ATOM_OPEN && !plain_is_among(at->text, "a an sum") &&
                count < MOST_LEARNED)
                names[count++] = at->text;
    }
    FOR_EACH (atom, atoms)
        for (size_t i = 0; i < count && atom->kind == ATOM_WORD; i++)
            if (str_equal(atom->text, names[i]))
                atom->kind = ATOM_NAME;
}

/* A copy loses the typewriter font of the signs in "consists of # and ..". The last of two dots is
 * the full stop. */
static bool is_bare_sign(const Atom *at, const Atom *first)
{
    if (at == first || !at->after_space || at->kind == ATOM_QUOTED ||
        (at->text.length != 1 && !str_is(at->text, "..")) ||
        !strchr("#.*+-?@<>()=/^_!&%", at->text.data[0]))
        return false;
    const Atom *next = at + 1;
    bool follows = plain_is_among(at[-1].text, "of and or is either character characters") ||
                   (at[-1].kind == ATOM_COMMA && at - 1 > first && at[-2].kind == ATOM_QUOTED);
    bool is_last =
        next->kind == ATOM_END || (!next->after_space && plain_is_among(next->text, ", . ;"));
    if (str_is(at->text, ".") && next->kind == ATOM_END)
        return false;
    return follows &&
           (is_last || str_is(at->text, "..") ||
            (next->after_space && plain_is_among(next->text, "and or if means represents")));
}

const char *plain_mark_formulas(const char *text, Arena *arena)
{
    Atoms atoms = plain_atoms(text);
    learn_names(&atoms);
    FOR_EACH (atom, &atoms)
        if (is_bare_sign(atom, atoms.items) && !str_is(atom->text, ".."))
            atom->kind = ATOM_QUOTED;

    Buf out = {0};
    for (const Atom *at = atoms.items; at->kind != ATOM_END;) {
        if (at->after_space && out.length)
            buf_push(&out, ' ');
        bool is_hyphen = at > atoms.items && at->kind == ATOM_DASH && !at->after_space &&
                         at[-1].kind != ATOM_OPEN;
        const Atom *end = is_hyphen ? NULL : formula(at);
        if (end)
            write_formula(&out, at, end);
        else if (at->kind == ATOM_QUOTED)
            buf_printf(&out, "`%.*s`", STR_ARGS(at->text));
        else if (is_bare_sign(at, atoms.items))
            buf_append(&out, str("`.`."));
        else if (plain_is_among(at->text, "ith jth kth nth"))
            buf_printf(&out, "$%c$-th", at->text.data[0]);
        else
            buf_append(&out, at->text);
        at = end ? end : at + 1;
    }
    free(atoms.items);
    return arena_keep(arena, buf_take(&out));
}
