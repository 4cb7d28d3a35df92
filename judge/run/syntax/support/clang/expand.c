#include "run/syntax/support/clang/expand.h"

#include "run/syntax/support/clang/lexemes.h"

/* Far beyond what people write. A few lines of macros can ask for any amount. */
enum { MOST_STEPS = 20 * 1000 * 1000, MOST_NESTED_ARGUMENTS = 200 };

/* What is still to be read, with the next at the end. An entry may be the end of a macro's text. */
typedef struct {
    Token token;
    Macro *ends;
} Pending;
typedef ARRAY(Pending) Input;

typedef struct {
    Tokens written, expanded;
    bool is_expanded;
} Argument;

typedef struct {
    Parser *parser;
    Macro *macro;
    Token name;
    int shared; /* The steps that lead to the text where the whole use stands. */
    const Step *step;
    ARRAY(Argument) arguments;
    int nesting;
} Call;

Macro *macro_read(Lexeme *start, const Lexeme *end)
{
    Macro *macro = allocate(1, sizeof *macro);
    const Lexeme *name = start + 2, *next = name + 1;

    *macro = (Macro){start, name, .end = end};
    macro->takes_arguments =
        next < end && lexeme_is(next, "(") && next->bytes.first == name->bytes.end;
    if (macro->takes_arguments) {
        for (next++; next < end && !lexeme_is(next, ")"); next++) {
            macro->is_variadic = lexeme_is(next, "...");
            if (!lexeme_is(next, ",") && (lexeme_is(next - 1, ",") || lexeme_is(next - 1, "(")))
                PUSH(&macro->parameters, next);
        }
        next += next < end;
    }
    macro->body = next;
    for (Lexeme *lexeme = start; lexeme < end; lexeme++)
        lexeme->in_definition = true;
    return macro;
}

static const Step *step_new(Step step)
{
    return memcpy(allocate(1, sizeof step), &step, sizeof step);
}

static const Step **steps_new(int depth)
{
    static int64_t taken;

    if ((taken += depth) > MOST_STEPS)
        give_up("its macros expand to too much code");
    return allocate((size_t)depth, sizeof(Step *));
}

Token token_from(const Lexeme *lexeme)
{
    Token token = {lexeme->word, steps_new(1), .depth = 1};

    token.steps[0] = step_new((Step){lexeme, .last = lexeme});
    return token;
}

int tokens_shared_depth(const Token *a, const Token *b)
{
    int depth = 0;

    while (depth + 1 < MIN(a->depth, b->depth) && a->steps[depth] == b->steps[depth])
        depth++;
    return depth;
}

/* A token of the definition, or with `inner` one of the argument that `step` stands for. */
static Token token_within(const Call *call, Word *word, const Step *step, const Token *inner)
{
    int rest = inner ? MAX(inner->depth - call->shared, 1) : 0, depth = call->shared + 2 + rest;
    Token token = {word, steps_new(depth), depth, .is_final = inner && inner->is_final};

    memcpy(token.steps, call->name.steps, (size_t)call->shared * sizeof(Step *));
    token.steps[call->shared] = call->step;
    token.steps[call->shared + 1] = step;
    if (inner)
        memcpy(token.steps + depth - rest, inner->steps + inner->depth - rest,
               (size_t)rest * sizeof(Step *));
    return token;
}

static bool take(Input *input, Token *token)
{
    while (input->count) {
        Pending next = input->items[--input->count];
        if (next.ends) {
            next.ends->is_expanding = false;
            continue;
        }
        *token = next.token;
        token->is_final |= token->word->macro && token->word->macro->is_expanding;
        return true;
    }
    return false;
}

/* Whether a bracket comes next, and is closed. */
static bool has_arguments(const Input *input)
{
    int open = 0;

    for (size_t i = input->count; i--;) {
        if (input->items[i].ends)
            continue;
        const Token *token = &input->items[i].token;
        if (!open && !token_is(token, "("))
            return false;
        open += token_is(token, "(") - token_is(token, ")");
        if (!open)
            return true;
    }
    return false;
}

/* Returns the closing bracket. */
static Token take_arguments(Call *call, Input *input)
{
    const Macro *macro = call->macro;
    Argument argument = {0};
    Token token = {0};
    int open = 1;

    take(input, &token);
    while (open && take(input, &token)) {
        bool takes_rest =
            macro->is_variadic && call->arguments.count + 1 >= macro->parameters.count;
        open += token_is(&token, "(") - token_is(&token, ")");
        if (open && (open > 1 || takes_rest || !token_is(&token, ","))) {
            PUSH(&argument.written, token);
            continue;
        }
        PUSH(&call->arguments, argument);
        argument = (Argument){0};
    }
    while (call->arguments.count < macro->parameters.count)
        PUSH(&call->arguments, (Argument){0});
    return token;
}

static void expand(Parser *parser, const Tokens *tokens, int nesting, Tokens *out);

static Argument *argument_for(const Call *call, const Lexeme *lexeme)
{
    for (size_t i = 0; lexeme < call->macro->end && i < call->macro->parameters.count; i++) {
        const Lexeme *parameter = call->macro->parameters.items[i];
        if (lexeme_is(parameter, "...") ? lexeme_is(lexeme, "__VA_ARGS__")
                                        : parameter->word == lexeme->word)
            return &call->arguments.items[i];
    }
    return NULL;
}

static const Tokens *argument_expanded(const Call *call, Argument *argument)
{
    if (!argument->is_expanded)
        expand(call->parser, &argument->written, call->nesting + 1, &argument->expanded);
    argument->is_expanded = true;
    return &argument->expanded;
}

static bool has_comma(const Tokens *tokens)
{
    int open = 0;

    FOR_EACH (token, tokens) {
        open += token_is(token, "(") - token_is(token, ")");
        if (!open && token_is(token, ","))
            return true;
    }
    return false;
}

static Word *quote(const Tokens *tokens)
{
    AUTO(Buf) text = {0};

    buf_push(&text, '"');
    FOR_EACH (token, tokens)
        for (const char *letter = token->word->text; *letter; letter++)
            buf_printf(&text, "%s%c", strchr("\"\\", *letter) ? "\\" : "", *letter);
    buf_push(&text, '"');
    return word_of(buf_view(&text));
}

/* Appends what a piece of the definition becomes, and returns the piece's last lexeme. */
static const Lexeme *substitute_piece(const Call *call, const Lexeme *at, bool is_pasted,
                                      Tokens *out)
{
    Argument *argument = argument_for(call, at), *quoted = argument_for(call, at + 1);

    if (quoted && lexeme_is(at, "#")) {
        const Step *step = step_new((Step){at, at + 1, .is_loose = true});
        PUSH(out, token_within(call, quote(&quoted->written), step, NULL));
        return at + 1;
    }
    if (!argument) {
        PUSH(out, token_within(call, at->word, step_new((Step){at, .last = at}), NULL));
        return at;
    }
    const Tokens *tokens = is_pasted ? &argument->written : argument_expanded(call, argument);
    /* Another macro may take it apart at a comma. */
    const Step *step =
        step_new((Step){at, at, .is_parameter = true, .is_loose = has_comma(tokens)});
    FOR_EACH (token, tokens)
        PUSH(out, token_within(call, token->word, step, token));
    return at;
}

/* Joins the token at that index to the one before it. */
static void paste(const Call *call, const Lexeme *sign, Tokens *out, size_t index)
{
    Token *right = &out->items[index];
    AUTO(Text) text = text_format("%s%s", right[-1].word->text, right->word->text);
    const Step *step = step_new((Step){sign - 1, sign + 1, .is_loose = true});

    right[-1] = token_within(call, word_of(str(text)), step, NULL);
    memmove(right, right + 1, (--out->count - index) * sizeof *right);
}

static const Lexeme *closing_bracket(const Lexeme *opening, const Lexeme *end)
{
    for (int open = 0; opening < end; opening++)
        if (!(open += lexeme_is(opening, "(") - lexeme_is(opening, ")")))
            break;
    return opening;
}

static void substitute(const Call *call, const Lexeme *at, const Lexeme *end, Tokens *out)
{
    Argument *rest =
        call->macro->is_variadic ? &call->arguments.items[call->macro->parameters.count - 1] : NULL;
    size_t left = out->count; /* Where the left side of a ## would start. */

    for (; at < end; at++) {
        const Lexeme *sign = at;
        bool is_joined = lexeme_is(at, "##") && at + 1 < end;
        size_t right = out->count;
        at += is_joined;
        left = is_joined ? left : right;
        if (rest && lexeme_is(at, "__VA_OPT__") && at + 1 < end) {
            const Lexeme *close = closing_bracket(at + 1, end);
            if (argument_expanded(call, rest)->count)
                substitute(call, at + 2, close, out);
            at = close;
        } else if (is_joined && rest && argument_for(call, at) == rest &&
                   lexeme_is(sign - 1, ",")) {
            /* GNU's comma, which goes if nothing follows it. */
            out->count -= !rest->written.count && right > left;
            at = substitute_piece(call, at, true, out);
            continue;
        } else {
            at = substitute_piece(call, at, is_joined || (at + 1 < end && lexeme_is(at + 1, "##")),
                                  out);
        }
        if (is_joined && left < right && right < out->count)
            paste(call, sign, out, right);
    }
}

static const Lexeme *spelled_at(const Token *token)
{
    return token->steps[token->depth - 1]->first;
}

/* Its arguments are those that were written, also where the macro takes many as one. */
static void record_use(const Call *call)
{
    const Step *step = call->step;
    Use use = {.step = step};
    int open = 0;

    if (step->is_loose || step->first->in_definition || spelled_at(&call->name) != step->first)
        return;
    for (const Lexeme *at = step->first + 1, *start = at + 1; at <= step->last; at++) {
        open += lexeme_is(at, "(") - lexeme_is(at, ")");
        if (open > 1 || (open && !lexeme_is(at, ",")))
            continue;
        if (start < at)
            PUSH(&use.arguments, (Bytes){start->bytes.first, at[-1].bytes.end});
        else if (open || use.arguments.count)
            PUSH(&use.arguments, (Bytes){at->bytes.first, at->bytes.first});
        start = at + 1;
    }
    PUSH(&call->parser->uses, use);
}

static void expand_call(Call *call, Input *input)
{
    Token last = call->macro->takes_arguments ? take_arguments(call, input) : call->name;
    Tokens result = {0};

    call->shared = tokens_shared_depth(&call->name, &last);
    const Step *from = call->name.steps[call->shared], *to = last.steps[call->shared];
    bool is_in_order = from->first->file == to->last->file && from->first <= to->last;
    call->step = step_new((Step){from->first, is_in_order ? to->last : from->last, call->macro,
                                 .is_loose = from->is_loose || to->is_loose || !is_in_order});
    record_use(call);
    substitute(call, call->macro->body, call->macro->end, &result);
    call->macro->is_expanding = true;
    PUSH(input, (Pending){.ends = call->macro});
    for (size_t i = result.count; i--;)
        PUSH(input, (Pending){.token = result.items[i]});
    free(result.items);
    FOR_EACH (argument, &call->arguments) {
        free(argument->written.items);
        free(argument->expanded.items);
    }
    free(call->arguments.items);
}

static void expand(Parser *parser, const Tokens *tokens, int nesting, Tokens *out)
{
    Input input = {0};

    if (nesting > MOST_NESTED_ARGUMENTS)
        give_up("its macros are nested too deeply");
    for (size_t i = tokens->count; i--;)
        PUSH(&input, (Pending){.token = tokens->items[i]});
    for (Token token; take(&input, &token);) {
        Macro *macro = token.word->macro;
        bool is_use = macro && (!macro->takes_arguments || has_arguments(&input));
        if (is_use && !token.is_final) {
            expand_call(&(Call){parser, macro, token, .nesting = nesting}, &input);
            continue;
        }
        if (is_use)
            macro->names_itself = true;
        PUSH(out, token);
    }
    free(input.items);
}

void expand_code(Parser *parser, const Lexeme *first, const Lexeme *end, Tokens *out)
{
    Tokens tokens = {0};

    for (; first < end; first++)
        PUSH(&tokens, token_from(first));
    expand(parser, &tokens, 0, out);
    free(tokens.items);
}
