#include "verify/answer_validators.h"

#include "base/interrupt.h"
#include "base/wire.h"
#include "run/problem/set_aside.h"
#include "workspace/config/format_flags.h"

typedef enum {
    REPLY_ACCEPTS,
    REPLY_REJECTS,
    REPLY_FAILS, /* That may be an assert, or a validator that does not work here. */
    REPLY_NONE,  /* It met a limit, or exited with 0. */
    REPLY_COUNT
} Reply;

typedef struct {
    Reply reply;
    const char *words;
} Hearing;

/* One validator on all stored answers. */
typedef struct {
    AnswerValidators *validators;
    const AnswerValidator *validator;
    const SelfTests *tests;
    const CaseSet *cases;
    Hearing *hearings; /* One for each case. */
} Round;

static Reply reply_of(const RoleProgram *program)
{
    const RunFacts *facts = &program->runner.facts;

    if (facts->stop || run_lacked_a_process(facts))
        return REPLY_NONE;
    if (program->source.language->validates_only)
        return run_exited_with(facts, 0)   ? REPLY_ACCEPTS
               : run_exited_with(facts, 1) ? REPLY_REJECTS
                                           : REPLY_NONE;
    return run_exited_with(facts, ICPC_YES)  ? REPLY_ACCEPTS
           : run_exited_with(facts, ICPC_NO) ? REPLY_REJECTS
           : run_exited_with(facts, 0)       ? REPLY_NONE
                                             : REPLY_FAILS;
}

/* The last line, which is where a traceback has its message. */
static char *words_of(const RoleProgram *program, Reply reply)
{
    enum { MOST_BYTES = 200 };
    const RunFacts *facts = &program->runner.facts;
    Str rest = str_trim(facts->log_length ? run_log(facts) : blob_head(&program->runner.output));
    Str last = {0};

    for (Str line; str_split(&rest, '\n', &line);)
        last = line;
    if (run_exited_with(facts, 0))
        return text_copy("it exits with 0, and must exit with 42 or 43");
    return reply == REPLY_NONE || !last.length ? run_describe_ending(facts)
                                               : text_without_nul(str_head(last, MOST_BYTES));
}

static bool ask(AnswerValidators *validators, const AnswerValidator *validator, const Case *item,
                const Node *flags, Reply *reply, Text *words, Error *err)
{
    AUTO(Strings) arguments = {0};
    AUTO(Arena) arena = {0};
    CaseSettings settings = {0};
    RoleProgram *program;

    if (!roles_program_of(&validators->roles, ROLE_VALIDATOR, &validator->spec, &program, err))
        return false;
    Runner *runner = &program->runner;
    if (!program->source.language->validates_only) {
        strings_add(&arguments, "case.in");
        validator_arguments_read(flags, &settings, &arena);
        case_validator_arguments(&settings, validator->path, &arguments);
    }
    if (!runner_prepare(runner, err) || !folder_empty(runner->box.scratch, err) ||
        !blob_save(&item->input, runner->box.scratch, "case.in", err) ||
        !runner_run_untidy(runner, &arguments, &item->answer, err))
        return false;
    *reply = reply_of(program);
    *words = words_of(program, *reply);
    return true;
}

bool answer_validators_ask(AnswerValidators *validators, const Case *item, const Node *flags,
                           bool *objects, Error *err)
{
    *objects = false;
    FOR_EACH (validator, &validators->ready) {
        AUTO(Text) words = NULL;
        Reply reply;
        if (!ask(validators, *validator, item, flags, &reply, &words, err))
            return false;
        if (reply == REPLY_NONE)
            return error_judge(err, "%s gives no reply: %s", (*validator)->path, words);
        if ((*objects = reply != REPLY_ACCEPTS))
            break;
    }
    return true;
}

static bool hear_case(void *context, Str job, Buf *result, Error *err)
{
    const Round *round = context;
    const StoredCase *stored = &round->cases->cases.items[pool_index(job)];
    AUTO(Case) item = {0};
    AUTO(Text) words = NULL;
    Reply reply;

    if (!case_load_input(round->cases, stored, &item.input, err) ||
        !case_load_answer(round->cases, stored, &item.answer, err) ||
        !ask(round->validators, round->validator, &item,
             self_tests_answer_flags(round->tests, stored->name), &reply, &words, err))
        return false;
    WIRE_PUT(result, reply);
    wire_put_str(result, str(words));
    return true;
}

static void take_hearing(void *context, Str job, Str result)
{
    Round *round = context;
    Hearing *hearing = &round->hearings[pool_index(job)];

    WIRE_GET(&result, hearing->reply);
    hearing->words = arena_keep(&round->validators->arena, str_copy(wire_get_str(&result)));
}

/* The reference wrote its answer, and an accepted output need not be in the jury's form. */
static bool was_found_by_search(const CaseSet *cases, const StoredCase *stored)
{
    const Record *record = manifest_find(&cases->manifest, stored->name);

    return record && (record->origin == ORIGIN_STRESS || record->origin == ORIGIN_HARDEN);
}

/* Why what it says against an answer cannot be trusted, or NULL. */
static const char *doubt_about(const Round *round, const size_t counts[REPLY_COUNT])
{
    if (counts[REPLY_NONE])
        return "it gives no reply to some answers";
    if (counts[REPLY_ACCEPTS] == round->cases->cases.count)
        return NULL;
    if (round->validator->may_lack_flags)
        return "it objects, but may lack arguments that an earlier release did not import; import "
               "the package again";
    /* An interactive problem's answer files are often empty, beside a validator from a template. */
    if (!counts[REPLY_ACCEPTS] &&
        (!counts[REPLY_REJECTS] || !round->validators->roles.problem->kind->has_output))
        return "it accepts none of the answers";
    return NULL;
}

/* Returns whether the validator works. */
static bool report_round(const Round *round, Verification *result)
{
    const CaseSet *cases = round->cases;
    const char *path = round->validator->path;
    size_t counts[REPLY_COUNT] = {0};

    for (size_t i = 0; i < cases->cases.count; i++)
        counts[round->hearings[i].reply]++;
    const char *doubt = doubt_about(round, counts);
    for (size_t i = 0; i < cases->cases.count; i++) {
        const StoredCase *stored = &cases->cases.items[i];
        const Hearing *hearing = &round->hearings[i];
        if (hearing->reply == REPLY_ACCEPTS || (counts[REPLY_NONE] && hearing->reply != REPLY_NONE))
            continue;
        if (doubt) {
            PUSH(&result->unchecked,
                 text_format("%s: %s (%s: %s)", path, doubt, stored->name, hearing->words));
            return false;
        }
        AUTO(Text) answer =
            path_join(cases->folder, stored->answer ? stored->answer : stored->name);
        PUSH(was_found_by_search(cases, stored) ? &result->warnings : &result->flaws,
             text_format("%s: the answer validator %s rejects this answer: %s", answer,
                         path_name(path), hearing->words));
    }
    if (counts[REPLY_ACCEPTS])
        PUSH(&result->grounds,
             text_format("the answer validator %s accepts %zu of %zu answers", path_name(path),
                         counts[REPLY_ACCEPTS], cases->cases.count));
    return true;
}

static bool try_validator(AnswerValidators *validators, AnswerValidator *validator,
                          const SelfTests *tests, Verification *result, Error *err)
{
    AUTO(Text) hindrance = program_hindrance(validators->roles.host, validator->path);
    RoleProgram *program;

    if (!hindrance &&
        !roles_program_of(&validators->roles, ROLE_VALIDATOR, &validator->spec, &program, err)) {
        if (interrupt_pending())
            return false;
        hindrance = str_copy(str_head(str(err->message), 300));
    }
    if (hindrance) {
        AUTO(Text) line = text_replace(hindrance, "\n", " ");
        PUSH(&result->unchecked,
             text_format("%s: this answer validator is not run: %s", validator->path, line));
        validators->lacks_some = true;
        return true;
    }
    size_t count = result->cases.cases.count;
    Round round = {validators, validator, tests, &result->cases,
                   arena_allocate(&validators->arena, count, sizeof(Hearing))};
    if (!roles_pool(&validators->roles,
                    (PoolPlan){&round, .count = count, .work = hear_case, .done = take_hearing,
                               .activity = "Checking answers"},
                    err))
        return false;
    if (report_round(&round, result))
        PUSH(&validators->ready, validator);
    else
        validators->lacks_some = true;
    return true;
}

/* The folder is given from the workspace. */
static bool try_folder(AnswerValidators *validators, const char *folder, bool is_kept,
                       const SelfTests *tests, Verification *result, Error *err)
{
    const Config *config = validators->roles.host->config;
    AUTO(Text) location = path_join(config->folder, folder);
    AUTO(Strings) names = {0};

    if (path_is_folder(location) && !folder_list(location, &names, err))
        return false;
    FOR_EACH (name, &names) {
        if (**name == '.' || is_prose_name(*name) || is_companion_name(&config->languages, *name))
            continue;
        AnswerValidator *validator = arena_allocate(&validators->arena, 1, sizeof *validator);
        Strings sources = {0};
        PUSH(&sources, path_join(folder, *name));
        validator->path = arena_keep(&validators->arena, path_join(location, *name));
        validator->spec =
            (ProgramSpec){strings_keep(&validators->arena, sources), .place = validator->path};
        validator->may_lack_flags = is_kept;
        if (!try_validator(validators, validator, tests, result, err))
            return false;
    }
    return true;
}

bool answer_validators_check(AnswerValidators *validators, const Roles *roles,
                             const SelfTests *tests, Verification *result, Error *err)
{
    const Problem *problem = roles->problem;
    AUTO(Text) own = text_format("reference/%s/" ANSWER_VALIDATORS_FOLDER, problem->name);
    AUTO(Text) kept =
        problem->package.files ? path_join(problem->package.files, ANSWER_VALIDATORS_FOLDER) : NULL;

    validators->roles = (Roles){.host = roles->host, .problem = problem};
    return !roles->host->config->folder ||
           (try_folder(validators, own, false, tests, result, err) &&
            (!kept || try_folder(validators, kept, true, tests, result, err)));
}

void answer_validators_close(AnswerValidators *validators)
{
    roles_close(&validators->roles);
    free(validators->ready.items);
    arena_free(&validators->arena);
}
