#include "search/engine/grounds.h"

#include "description/generate/fill_plan.h"

#include <inttypes.h>

static Str first_line(const Buf *text)
{
    return (Str){text->data, strcspn(buf_text(text), "\n")};
}

bool grounds_require_a_run(const Evidence *evidence, Error *err)
{
    if (evidence->different_inputs)
        return true;
    if (evidence->tally.broke_reference)
        return error_usage(err,
                           "the reference fails on all %" PRId64
                           " inputs that were made, which may break what was not understood in "
                           "the statement; state that with --where",
                           evidence->tally.broke_reference);
    if (evidence->tally.rejected)
        return error_usage(err,
                           "the validators reject all %" PRId64
                           " inputs that were made, one with: %s\n"
                           "Add rules to the `input`, or name a `generator`",
                           evidence->tally.rejected, buf_text(&evidence->objection));
    return error_usage(
        err,
        "the time ran out before one input had been made, solved and run; give a longer --time");
}

/* A driver's exit status judges, and some problems say that no output is a right one. */
static bool silence_is_an_answer(const Problem *problem, const Program *program)
{
    return !problem->kind->has_output || program->has_driver || problem->comparison.any ||
           problem->no_output.count;
}

bool grounds_require_unignored(const Evidence *evidence, Error *err)
{
    return evidence->tally.with_text || !evidence->tally.all_ignored ||
           error_usage(err, "no wrong answer could have been found: the comparison leaves nothing "
                            "of any answer or output; have it ignore less");
}

bool grounds_require_comparisons(const Evidence *evidence, const Oracle *oracle,
                                 const Program *program, Error *err)
{
    if (!grounds_require_a_run(evidence, err))
        return false;
    if (oracle->has_answers && !evidence->compared)
        return error_usage(
            err, "no answer was compared, because the reference was too slow for every input");
    if (!evidence->compared || evidence->tally.with_text ||
        silence_is_an_answer(oracle->problem, program))
        return true;
    if (!grounds_require_unignored(evidence, err))
        return false;
    if (!evidence->left_file.length)
        return error_usage(err, "no wrong answer could have been found: neither the program nor "
                                "its reference ever prints anything");
    return error_usage(
        err,
        "no wrong answer could have been found: neither the program nor its reference ever prints "
        "anything. The program writes the file %s instead; give --input-file NAME and "
        "--output-file %s, "
        "or in config.yaml an `input_file` and an `output_file`",
        buf_text(&evidence->left_file), buf_text(&evidence->left_file));
}

bool grounds_blame_silent_generator(const ProgramSpec *generator, Error *err)
{
    return error_usage(
        err, "the generator %s prints nothing; it must write to standard output, not to a file",
        generator->sources.items[0]);
}

bool grounds_require_variety(const Evidence *evidence, const Problem *problem, Error *err)
{
    const ProgramSpec *generator = problem_program(problem, ROLE_GENERATOR, 0);

    if (evidence->different_inputs != 1)
        return true;
    if (generator && !evidence->tally.largest)
        return grounds_blame_silent_generator(generator, err);
    if (generator)
        return error_usage(err,
                           "the generator %s prints the same input for every seed; it must take "
                           "its seed from its last argument, or from where {seed} stands",
                           generator->sources.items[0]);
    if (evidence->tally.rejected)
        return error_usage(err,
                           "the validators accept only one of the inputs that were made, and "
                           "reject others with: %s",
                           buf_text(&evidence->objection));
    return error_usage(
        err, "the description allows only one input, so there is nothing to search. If it "
             "is a sample, `gauntlet describe` makes a description of it");
}

void grounds_list_gaps(const Evidence *evidence, const Problem *problem, Strings *gaps)
{
    if (problem->described && !problem->is_guessed && evidence->different_inputs)
        reach_gaps(&evidence->reach, problem->described->description, gaps);
}

void grounds_list_doubts(const Evidence *evidence, const Oracle *oracle, Strings *doubts)
{
    enum { FAR_LARGER = 4, SHOWN_ANSWER = 40, MOSTLY_REPEATS = 20 };
    const Tally *tally = &evidence->tally;
    const Problem *problem = oracle->problem;
    Str answer = first_line(&evidence->answer);

    if (evidence->unconfirmed.length)
        PUSH(doubts, text_format("the program failed once, and then in no ordinary run; it may use "
                                 "random numbers or have undefined behaviour. That was on %s",
                                 buf_text(&evidence->unconfirmed)));
    if (evidence->samples.are_all && !problem_generates(problem))
        strings_add(doubts, "only the samples were run; --input DESCRIPTION or --gen FILE makes "
                            "more inputs");
    else if (!oracle->has_answers && tally->uncompared && evidence->samples.passed)
        strings_add(doubts, "there is no reference (--ref FILE), so beyond the samples only "
                            "crashes and broken limits could be found");
    else if (!oracle->has_answers && tally->uncompared)
        strings_add(
            doubts,
            "there is no reference (--ref FILE), so only crashes and broken limits could be found");
    if (problem->checker_needed && problem->comparison.any)
        strings_add(doubts,
                    "several outputs are right, so without --checker FILE only what is "
                    "certainly wrong was looked for; `gauntlet stress` shows where outputs differ");
    if (tally->broke_reference)
        PUSH(doubts, text_format("the reference failed on %" PRId64
                                 " of the inputs, which were passed over: they may break what "
                                 "was not understood in the statement",
                                 tally->broke_reference));
    if (tally->largest_rejected > FAR_LARGER * tally->largest)
        PUSH(doubts,
             text_format(
                 "the validators rejected every input of over %zu bytes, the largest with: %.*s",
                 tally->largest, STR_ARGS(first_line(&evidence->objection))));
    if (evidence->different_answers == 1 && evidence->compared > 1 && problem->kind->has_output) {
        if (answer.length && answer.length == evidence->answer.length &&
            answer.length <= SHOWN_ANSWER)
            PUSH(doubts, text_format("every answer was %.*s", STR_ARGS(answer)));
        else
            strings_add(doubts, "every answer was the same");
    }
    if (evidence->compared && tally->uncompared && problem_has(problem, ROLE_REFERENCE) &&
        !problem->comparison.any)
        PUSH(doubts,
             text_format("%" PRId64 " of the runs had no answer, because the reference was too "
                         "slow, and could show only crashes and broken limits",
                         tally->uncompared));
    if (problem_has(problem, ROLE_GENERATOR) && evidence->different_inputs > 1 &&
        evidence->different_inputs < tally->tried / MOSTLY_REPEATS &&
        evidence->different_inputs < MOSTLY_REPEATS)
        PUSH(doubts, text_format("the generator printed only %" PRId64
                                 " different inputs; does it take its seed from its last argument?",
                                 evidence->different_inputs));
    if (evidence->untried_shapes)
        PUSH(doubts, text_format("%" PRId64 " of the plan's %" PRId64
                                 " shapes have not been tried at the limits",
                                 evidence->untried_shapes, evidence->shapes));
    if (evidence->was_cut_off)
        strings_add(
            doubts,
            "the time ran out while one input was still being made, validated, solved or run; "
            "one of those steps may be slow on it");
    if (!evidence->sanitizer_trouble.length && tally->sanitized < evidence->wanted_sanitized)
        PUSH(doubts,
             tally->sanitized
                 ? text_format("there was time to look for undefined behaviour in only %" PRId64
                               " of the inputs",
                               tally->sanitized)
                 : text_copy("there was no time to look for undefined behaviour"));
    if (evidence->sanitizer_trouble.length)
        PUSH(doubts, text_format("undefined behaviour was not looked for: %s",
                                 buf_text(&evidence->sanitizer_trouble)));
}
