/* Turns a request's fields into a call of the program's role. */
#include "private.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const KitProgram *program;
    const KitField *fields;
    size_t count;
    FILE *out;
    bool refused; /* By the checker, whose message is the output. */
} Call;

static long parse_number(const char *text, const char *what)
{
    char *end;

    errno = 0;
    long value = strtol(text, &end, 10);
    if (errno || end == text || *end)
        kit_fail("%s must be a whole number, not \"%s\"", what, text);
    return value;
}

const char *kit_option_text(const KitRequest *request, const char *name, const char *fallback)
{
    size_t length = strlen(name);

    for (int i = 0; !request && kit_argument(i); i++)
        if (!strncmp(kit_argument(i), name, length) && kit_argument(i)[length] == '=')
            fallback = kit_argument(i) + length + 1;
    for (size_t i = 0; request && request->options && request->options[i]; i++) {
        if (!strncmp(request->options[i], name, length) && request->options[i][length] == '=') {
            request->used[i] = true;
            fallback = request->options[i] + length + 1;
        }
    }
    return fallback;
}

long kit_option(const KitRequest *request, const char *name, long fallback)
{
    const char *text = kit_option_text(request, name, NULL);
    return text ? parse_number(text, name) : fallback;
}

int kit_scaled(const KitRequest *request, int low, int high)
{
    return (int)(low + (((long)high - low) * (request->size - 1) + 49) / 99);
}

static const KitField *field(const Call *call, size_t index)
{
    if (index >= call->count)
        kit_fail("the request has too few arguments");
    return &call->fields[index];
}

static KitReader reader(const Call *call, size_t index)
{
    return (KitReader){field(call, index)->text, field(call, index)->length, 0};
}

static KitRandom seeded(const Call *call, size_t index)
{
    KitRandom random;
    kit_seed(&random, (uint64_t)parse_number(field(call, index)->text, "the seed"), 0);
    return random;
}

static void generate(const Call *call)
{
    const KitFamily *family = call->program->families;
    while (family->name && strcmp(family->name, field(call, 1)->text) != 0)
        family++;
    if (!family->name)
        kit_fail("there is no family \"%s\"", field(call, 1)->text);

    KitRandom random = seeded(call, 2);
    long size = parse_number(field(call, 3)->text, "the size");
    if (size < 1 || size > 100)
        kit_fail("the size must be from 1 to 100, not %ld", size);
    size_t count = call->count - 4;
    const char **options = kit_alloc(count + 1, sizeof *options);
    for (size_t i = 0; i < count; i++)
        options[i] = call->fields[4 + i].text;

    KitRequest request = {&random, (int)size, call->out, options, kit_alloc(count, sizeof(bool))};
    family->generate(&request);
    for (size_t i = 0; i < count; i++)
        if (!request.used[i])
            kit_fail("family %s has no option \"%s\"", family->name, options[i]);
}

static void edit(const Call *call, void (*editor)(KitReader *, KitEdits *))
{
    KitEdits edits = {call->out, 0, parse_number(field(call, 1)->text, "the first edit"),
                      parse_number(field(call, 2)->text, "the number of edits")};
    KitReader in = reader(call, 3);

    if (editor) /* Each kind of edit is optional. */
        editor(&in, &edits);
}

static void vary(const Call *call)
{
    KitRandom random = seeded(call, 1);
    KitEdits edits = {call->out, 0, 0, parse_number(field(call, 2)->text, "the number of edits")};

    for (FILE *out; call->program->vary && (out = kit_edit(&edits));) {
        KitReader in = reader(call, 3);
        call->program->vary(&in, &random, out);
    }
}

static void validate(const Call *call, bool measure)
{
    KitReader in = reader(call, 1);

    call->program->validate(&in);
    kit_read_end(&in);
    in.position = 0;
    if (measure && call->program->measure)
        call->program->measure(&in, call->out);
}

static void check(Call *call)
{
    KitReader in = reader(call, 1), answer = reader(call, 2), output = reader(call, 3);
    call->refused = !call->program->check(&in, &answer, &output, call->out);
}

static void work(void *context)
{
    Call *call = context;
    const KitProgram *program = call->program;
    const char *role = field(call, 0)->text;

    if (!strcmp(role, "generate") && program->families) {
        generate(call);
    } else if (!strcmp(role, "families") && program->families) {
        for (const KitFamily *family = program->families; family->name; family++)
            fprintf(call->out, "%s\n", family->name);
    } else if ((!strcmp(role, "validate") || !strcmp(role, "measure")) && program->validate) {
        validate(call, !strcmp(role, "measure"));
    } else if (!strcmp(role, "solve") && program->solve) {
        KitReader in = reader(call, 1);
        program->solve(&in, call->out);
    } else if (!strcmp(role, "trace") && program->trace) {
        KitReader in = reader(call, 1);
        program->trace(&in, call->out);
    } else if (!strcmp(role, "check") && program->check) {
        check(call);
    } else if (!strcmp(role, "simplify")) {
        edit(call, program->simplify);
    } else if (!strcmp(role, "mirror")) {
        edit(call, program->mirror);
    } else if (!strcmp(role, "vary")) {
        vary(call);
    } else {
        kit_fail("this program has no role \"%s\"", role);
    }
}

KitStatus kit_dispatch(const KitProgram *program, const KitField *fields, size_t count, FILE *out,
                       const char **message)
{
    Call call = {program, fields, count, out, false};
    KitStatus status = kit_guard(work, &call, message);

    /* Only a checker's own "no" may count against a contestant; a misread answer file may not. */
    if (status == KIT_REJECTED && !strcmp(fields[0].text, "check"))
        return KIT_FAILED;
    return call.refused ? KIT_REJECTED : status;
}
