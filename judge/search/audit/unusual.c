#include "search/audit/unusual.h"

#include "description/validate.h"
#include "search/engine/tuning.h"

static bool is_about_pairs(const Promise *guess)
{
    return !guess->sign && text_matches(guess->left, "^(simple|distinct)\\(.*,");
}

/* A large random graph is seldom free of them, and what it shows is shrunk anyway. */
char *unusual_pairs(const Promises *promises, const Blob *input)
{
    if (!promises->guesses.count || input->size > LARGEST_PARENT)
        return NULL;
    AUTO(Instance) instance = instance_new(promises->layout);
    if (!layout_read(&instance, blob_view(input)))
        return NULL;
    FOR_EACH (guess, &promises->guesses)
        if (is_about_pairs(guess) && promise_check(guess, &instance) == PROMISE_BROKEN)
            return text_format("they all keep %s", guess->left);
    return NULL;
}

static bool is_number(Str text)
{
    return str_to_int(text, &(int64_t){0});
}

static bool has_bound(const Promises *promises, Str name, bool is_lower)
{
    FOR_EACH (promise, &promises->list) {
        if (promise->group || promise->breakers || !promise->sign || !strchr("<>", *promise->sign))
            continue;
        if (str_is(name, (*promise->sign == '<') == is_lower ? promise->right : promise->left))
            return true;
    }
    return false;
}

bool unusual_is_allowed(const Promises *promises, const char *novelty)
{
    static const char LEAD[] = "breaks the rule ";
    const char *rule = strstr(novelty, LEAD);
    Str rest = str(rule ? rule + strlen(LEAD) : ""), left, sign, right;

    if (!str_token(&rest, &left) || !str_token(&rest, &sign) || !str_token(&rest, &right) ||
        str_trim(rest).length || !str_is(sign, "<="))
        return false;
    return is_number(left) ? has_bound(promises, right, true)
                           : is_number(right) && has_bound(promises, left, false);
}
