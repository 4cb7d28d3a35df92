#include "report/words.h"

#include "report/terminal.h"
#include "workspace/config/values.h"

const char *noun_for(int64_t count, const char *noun)
{
    return count == 1 ? "input" : noun;
}

void say_diagnosis(const char *indent, const Diagnosis *diagnosis, const char *noun)
{
    if (!diagnosis->name)
        return;
    say("%sBehaves like ", indent);
    paint(STYLE_BOLD, "%s", diagnosis->name);
    say(" on %s of %s probe %s, %s of which both get wrong%s\n", GROUPED(diagnosis->agreed),
        GROUPED(diagnosis->compared), noun, GROUPED(diagnosis->both_wrong),
        *diagnosis->hint ? ":" : ".");
    say_block(STYLE_CYAN, indent, str(diagnosis->hint), 0);
    if (diagnosis->left_out)
        paint(STYLE_DIM,
              "%s(Not counted: %s where they differ and its answer depends on its order of "
              "search.)\n",
              indent, GROUPED(diagnosis->left_out));
}

void say_heading(const char *problem, int64_t time_limit, int64_t memory_limit,
                 const Strings *layers, size_t case_count)
{
    AUTO(Text) time = format_duration(time_limit);
    AUTO(Text) memory = format_bytes(memory_limit);
    AUTO(Text) names = strings_join(layers, ", ");

    paint(STYLE_BOLD, "%s", problem);
    say(": %s case%s, %s, %s", GROUPED(case_count), PLURAL(case_count), time, memory);
    paint(STYLE_DIM, "  (sandbox: %s)", layers->count ? names : "none");
    say("\n\n");
}

static bool is_one_word(Str text)
{
    Str token;
    return !str_token(&text, &token) || (token.length < 40 && !str_token(&text, &token));
}

bool needs_both_texts(const ProblemKind *kind, bool has_checker, Str expected, Str printed)
{
    return kind->has_output && (has_checker || !is_one_word(expected) || !is_one_word(printed));
}
