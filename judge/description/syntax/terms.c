#include "description/syntax/terms.h"

#include "description/syntax/phrases.h"

static const char *keep(Description *description, Str text)
{
    return arena_keep(description->arena, str_copy(text));
}

static void set_subscripts(Term *term, const char *stem, Phrase all)
{
    term->stem = stem;
    term->subscript_count = 0;
    FOR_EACH_PART (part, all, ",") {
        if (term->subscript_count == MOST_SUBSCRIPTS) {
            term->stem = NULL;
            return;
        }
        term->subscripts[term->subscript_count++] = part;
    }
}

/* Takes a_i, a[i] or any other one token. */
static Term take_term(Description *description, Phrase *tokens)
{
    const InputToken *token = tokens->at++;
    Term term = {.written = {token, tokens->at}};

    if (token->kind != INPUT_NAME)
        return term;
    if (tokens->at < tokens->end && token_says(tokens->at, "[")) {
        Phrase inside = phrase_inside(*tokens);
        term.written.end = tokens->at = inside.end + (inside.end < tokens->end);
        set_subscripts(&term, token->text, inside);
    } else if (name_subscript(token->text).length && name_stem(token->text).length) {
        set_subscripts(&term, keep(description, name_stem(token->text)),
                       phrase_of(description, token->place, name_subscript(token->text)));
    }
    return term;
}

/* Reads a1 or an as a_1 or a_n. */
static void split_plain_name(Description *description, Term *term, const char *stem)
{
    const InputToken *token = term->written.at;

    if (!term->stem && token->kind == INPUT_NAME && *stem && text_starts_with(token->text, stem) &&
        token->text[strlen(stem)])
        set_subscripts(term, stem,
                       phrase_of(description, token->place, str(token->text + strlen(stem))));
}

/* Reads a_{1W} as a_{1,W}. */
static void split_two_letters(Description *description, Term *term)
{
    Str both = term->stem ? name_subscript(term->written.at->text) : (Str){0};

    if (both.length == 2)
        set_subscripts(term, term->stem,
                       phrase_of(description, term->written.at->place,
                                 str((char[]){both.data[0], ',', both.data[1], '\0'})));
}

static bool has_two_letters(const Term *before, const Term *last)
{
    Str a = name_subscript(before->written.at->text), b = name_subscript(last->written.at->text);

    return a.length == 2 && b.length == 2 && a.data[0] == b.data[0] && is_digit(a.data[1]) &&
           is_word_letter(b.data[1]) && !(is_digit(b.data[0]) && is_digit(b.data[1]));
}

/* Whether they differ only in their last subscript. */
static bool are_of_one_array(const Term *a, const Term *b)
{
    if (!a->stem || !b->stem || a->is_run || b->is_run || strcmp(a->stem, b->stem) != 0 ||
        a->subscript_count != b->subscript_count)
        return false;
    for (int i = 0; i + 1 < a->subscript_count; i++)
        if (!phrases_equal(a->subscripts[i], b->subscripts[i]))
            return false;
    return true;
}

static bool last_number(const Term *term, int *number)
{
    return term->stem && phrase_integer(term->subscripts[term->subscript_count - 1], number);
}

static bool ends_with_comma(const Terms *terms)
{
    return terms->count && token_says(terms->items[terms->count - 1].written.at, ",");
}

/* Replaces the terms at the end of the line that count up towards `last` with a run. */
static bool gather_run(Description *description, Terms *terms, Term last, const InputToken *dots)
{
    Term run = last;
    bool is_split = false;
    int taken = 0;

    for (int number; terms->count; taken++) {
        size_t count = terms->count - ends_with_comma(terms);
        if (!count)
            break;
        Term before = terms->items[count - 1];
        if (!taken && dots) {
            const char *name = before.written.at->text;
            split_plain_name(description, &last,
                             keep(description, (Str){name, strcspn(name, "0123456789_")}));
            if ((is_split = has_two_letters(&before, &last)))
                split_two_letters(description, &last);
            run = last;
        }
        if (last.stem)
            split_plain_name(description, &before, last.stem);
        if (is_split)
            split_two_letters(description, &before);
        if (!are_of_one_array(&before, &last) || !last_number(&before, &number))
            break;
        if (taken && number != run.first - 1) {
            if (dots) /* As in a_1 a_3 ... a_n. */
                return false;
            break;
        }
        /* In TeX a space would have been asked for. */
        run.is_string |=
            before.written.end->is_attached &&
            (before.written.end->kind == INPUT_NAME || *before.written.end->written.data == '\\');
        run.first = number;
        run.written.at = before.written.at;
        terms->count = count - 1;
    }
    if (!taken)
        return false;
    run.is_run = true;
    run.last = run.subscripts[--run.subscript_count];
    ARENA_PUSH(description->arena, terms, run);
    return true;
}

bool terms_refuse_dots(const Description *description, const InputToken *dots, Error *err)
{
    return description_error(
        description, dots->place, err,
        "dots stand between the first and the last of one array that counts up by one, as in `a_1 "
        "a_2 ... a_n`, "
        "or on a line of their own between equal rows. Other forms are `a[n]` and `m times: u v`");
}

/* a[1..n] */
static bool read_bracketed_run(const Description *description, Term *term, Error *err)
{
    Phrase inside = term->subscripts[0];
    const InputToken *dots = tokens_find(inside, "...");

    if (dots == inside.end)
        return true;
    term->is_run = true;
    term->subscript_count = 0;
    term->last = (Phrase){dots + 1, inside.end};
    return phrase_integer((Phrase){inside.at, dots}, &term->first) ||
           terms_refuse_dots(description, dots, err);
}

/* Whether the subscripts are 4 and 5, or n - 1 and n. */
bool subscript_is_next(Phrase a, Phrase b)
{
    int steps[2] = {0, 0};
    Phrase *both[] = {&a, &b};

    for (size_t i = 0; i < COUNT(both); i++) {
        Phrase *at = both[i];
        if (phrase_integer(*at, &steps[i])) {
            at->end = at->at;
        } else if (phrase_length(*at) > 2 && token_is_among(at->end - 2, "+ -") &&
                   phrase_integer((Phrase){at->end - 1, at->end}, &steps[i])) {
            at->end -= 2;
            steps[i] *= token_says(at->end, "-") ? -1 : 1;
        }
    }
    return phrases_equal(a, b) && steps[0] + 1 == steps[1];
}

/* The a_n of a_1 ... a_{n-1} a_n. */
static bool extend_run(Terms *terms, const Term *term)
{
    Term *run = terms->count ? &terms->items[terms->count - 1] : NULL;

    if (!run || !run->is_run || !term->stem || term->is_run || strcmp(run->stem, term->stem) != 0 ||
        term->subscript_count != run->subscript_count + 1 ||
        !subscript_is_next(run->last, term->subscripts[run->subscript_count]))
        return false;
    for (int i = 0; i < run->subscript_count; i++)
        if (!phrases_equal(run->subscripts[i], term->subscripts[i]))
            return false;
    run->last = term->subscripts[run->subscript_count];
    run->written.end = term->written.end;
    return true;
}

bool terms_read(Description *description, Phrase tokens, Terms *terms, Error *err)
{
    for (Phrase rest = tokens; rest.at < rest.end;) {
        const InputToken *token = rest.at;
        if (tokens_take(&rest, "...")) {
            tokens_take(&rest, ",");
            if (rest.at == rest.end ||
                !gather_run(description, terms, take_term(description, &rest), token))
                return terms_refuse_dots(description, token, err);
            continue;
        }
        Term term = take_term(description, &rest);
        if (term.stem && term.subscript_count == 1 && !read_bracketed_run(description, &term, err))
            return false;
        if (extend_run(terms, &term))
            continue;
        /* A row that is written out: a_{1,1} a_{1,2} a_{1,3}. */
        int number;
        bool goes_on =
            rest.at < rest.end && (token_is_among(rest.at, "... ,") ||
                                   str_equal(name_stem(rest.at->text), name_stem(token->text)));
        Terms joined = *terms;
        if (term.subscript_count > 1 && !goes_on && last_number(&term, &number) && terms->count &&
            last_number(&terms->items[terms->count - 1], &(int){0}) &&
            gather_run(description, &joined, term, NULL))
            *terms = joined;
        else
            ARENA_PUSH(description->arena, terms, term);
    }
    return true;
}
