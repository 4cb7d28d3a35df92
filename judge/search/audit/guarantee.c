#include "search/audit/guarantee.h"

#include "base/clock.h"
#include "search/engine/pace.h"

#define PROMISES "guarantee|garant|gegarandeerd"
#define OF_A_SOLUTION                                                                          \
    "exist|always|at least one|solution|answer|possible|toujours|au moins un|réponse|alltid|" \
    " can | able to | peut | kan |minst e[nt]|lösning|svar|möjlig|altijd|oplossing|immer|lösung"
#define RANDOMNESS "at random|randomly|aléatoire|slumpmässig|willekeurig|zufällig"
/* A reference that needs longer has had something to solve. */
#define SOLVING_TIME (300 * MILLISECOND)
/* With so many digits more than any stored answer, a number stands for "none". */
enum { SENTINEL_DIGITS = 4 };

typedef enum { LOOK_EMPTY, LOOK_ZERO, LOOK_MINUS_ONE, LOOK_WORD, LOOK_NUMBER } Look;

static Look look_of(Str answer, size_t *digits)
{
    Str token;

    *digits = 0;
    if (!str_token(&answer, &token))
        return LOOK_EMPTY;
    if (str_is(token, "0") || str_is(token, "-1"))
        return str_is(token, "0") ? LOOK_ZERO : LOOK_MINUS_ONE;
    str_take_prefix(&token, "-");
    while (*digits < token.length && is_digit(token.data[*digits]))
        ++*digits;
    return *digits ? LOOK_NUMBER : LOOK_WORD;
}

void guarantee_find(Guarantee *self, const Strings *sentences)
{
    FOR_EACH (sentence, sentences) {
        AUTO(Text) lower = text_copy(*sentence);
        text_to_lower_case(lower);
        if (!self->sentence && text_matches(lower, PROMISES) && text_matches(lower, OF_A_SOLUTION))
            self->sentence = *sentence;
        if (!self->of_anything && text_matches(lower, PROMISES))
            self->of_anything = *sentence;
        if (!self->of_randomness && text_matches(lower, RANDOMNESS))
            self->of_randomness = *sentence;
    }
}

bool guarantee_study(Guarantee *self, const CaseSet *cases, Error *err)
{
    AUTO(Blob) answer = {0};
    size_t digits;

    FOR_EACH (stored, &cases->cases) {
        if (!self->sentence || !stored->answer)
            continue;
        if (!case_load_answer(cases, stored, &answer, err))
            return false;
        self->stored_looks |= 1U << look_of(blob_head(&answer), &digits);
        self->most_digits = MAX(self->most_digits, digits);
    }
    return true;
}

bool guarantee_doubts_answer(const Guarantee *self, Str answer)
{
    size_t digits;
    Look look = look_of(answer, &digits);

    return self->sentence && (look == LOOK_NUMBER ? digits >= self->most_digits + SENTINEL_DIGITS
                                                  : !(self->stored_looks & 1U << look));
}

bool guarantee_doubts_input(const Guarantee *self, Roles *roles, const Case *item)
{
    AUTO(Case) solved = {.settings = item->settings};
    Error crash;

    if (!self->sentence)
        return false;
    blob_copy(&solved.input, &item->input);
    return !roles_solve_if_able(roles, &solved, SOLVING_TIME, &crash) ||
           (!solved.lacks_answer && guarantee_doubts_answer(self, blob_head(&solved.answer)));
}
