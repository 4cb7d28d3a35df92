#include "run/toolchain/support/checktestdata/commands.h"

#include "run/toolchain/support/checktestdata/ending.h"
#include "run/toolchain/support/checktestdata/evaluate.h"

enum { SHOWN_BYTES = 40 };

typedef struct {
    Str input;
    size_t at;
} Reader;

static void run_all(const Nodes *commands, Reader *reader);
static void run(Node *command, Reader *reader);

static Str unread(const Reader *reader)
{
    return (Str){reader->input.data + reader->at, reader->input.length - reader->at};
}

static Str read_since(const Reader *reader, size_t start)
{
    return (Str){reader->input.data + start, reader->at - start};
}

static bool take(Reader *reader, char letter)
{
    bool is_next = reader->at < reader->input.length && reader->input.data[reader->at] == letter;

    reader->at += is_next;
    return is_next;
}

static Str take_digits(Reader *reader)
{
    size_t start = reader->at;

    while (reader->at < reader->input.length && is_digit(reader->input.data[reader->at]))
        reader->at++;
    if (reader->at == start)
        input_is_invalid(reader->input, start, "expected a digit");
    return read_since(reader, start);
}

static Str take_whole_number(Reader *reader)
{
    Str digits = take_digits(reader);

    if (digits.length > 1 && digits.data[0] == '0')
        input_is_invalid(reader->input, reader->at - digits.length, "a number starts with 0");
    return digits;
}

/* The number has been read from `start` on. */
static void accept_number(const Node *command, const Reader *reader, size_t start, ValueKind kind)
{
    Str spelling = read_since(reader, start);
    AUTO(Value) low = evaluate(command->parts.items[0], unread(reader));
    AUTO(Value) high = evaluate(command->parts.items[1], unread(reader));
    Value number;

    if (!value_of_number(spelling, kind, &number))
        input_is_invalid(reader->input, start, "an exponent may be at most %d", LARGEST_EXPONENT);
    if (value_compare(&number, &low) < 0 || value_compare(&number, &high) > 0)
        input_is_invalid(reader->input, start, "%.*s is not from %s to %s",
                         STR_ARGS(str_head(spelling, SHOWN_BYTES)), value_spelled(&low),
                         value_spelled(&high));
    assign(command->target, unread(reader), number);
}

static void read_integer(const Node *command, Reader *reader)
{
    size_t start = reader->at;
    bool is_negative = take(reader, '-');

    if (take_whole_number(reader).data[0] == '0' && is_negative)
        input_is_invalid(reader->input, start, "0 has a sign");
    accept_number(command, reader, start, VALUE_INTEGER);
}

static bool take_exponent(Reader *reader, Notation notation)
{
    if (notation == NOTATION_FIXED || !(take(reader, 'e') || take(reader, 'E'))) {
        if (notation == NOTATION_SCIENTIFIC)
            input_is_invalid(reader->input, reader->at, "expected an exponent");
        return false;
    }
    if (!take(reader, '-'))
        take(reader, '+');
    take_whole_number(reader);
    return true;
}

static void read_float(const Node *command, Reader *reader)
{
    size_t start = reader->at;

    take(reader, '-');
    Str whole = take_whole_number(reader);
    int64_t decimals = take(reader, '.') ? (int64_t)take_digits(reader).length : 0;
    bool has_exponent = take_exponent(reader, command->notation);
    if (command->parts.count > 2) {
        int64_t fewest = evaluate_count(command->parts.items[2], unread(reader));
        int64_t most = evaluate_count(command->parts.items[3], unread(reader));
        if (has_exponent && (whole.length > 1 || whole.data[0] == '0' || !decimals))
            input_is_invalid(reader->input, start, "expected one digit from 1 to 9, and a point");
        if (decimals < fewest || decimals > most)
            input_is_invalid(reader->input, start, "expected %lld to %lld decimals",
                             (long long)fewest, (long long)most);
    }
    accept_number(command, reader, start, VALUE_FLOAT);
}

static void read_string(const Node *command, Reader *reader)
{
    Str wanted = evaluate_string(command->parts.items[0], unread(reader));

    if (!str_equal(str_head(unread(reader), wanted.length), wanted))
        input_is_invalid(reader->input, reader->at, "expected \"%.*s\"",
                         STR_ARGS(str_head(wanted, SHOWN_BYTES)));
    reader->at += wanted.length;
}

static void read_match(Node *command, Reader *reader)
{
    Str wanted = evaluate_string(command->parts.items[0], unread(reader));
    size_t start = reader->at, length;

    if (!command->pattern || !str_equal(wanted, command->pattern_text)) {
        arena_free(&command->pattern_arena);
        command->pattern = pattern_parse(wanted, &command->pattern_arena);
        command->pattern_text = wanted;
    }
    if (!pattern_match(command->pattern, unread(reader), &length))
        input_is_invalid(reader->input, start, "expected a match of \"%.*s\"",
                         STR_ARGS(str_head(wanted, SHOWN_BYTES)));
    reader->at += length;
    assign(command->target, unread(reader),
           (Value){VALUE_STRING, .text = read_since(reader, start)});
}

static void repeat(const Node *loop, Reader *reader)
{
    const Node *bound = loop->parts.items[0];
    int64_t count = loop->kind == NODE_REP ? evaluate_count(bound, unread(reader)) : 0;

    for (int64_t round = 0;; round++) {
        script_line = loop->line;
        assign(loop->target, unread(reader), value_of_integer(round));
        if (loop->kind == NODE_REP ? round == count : !evaluate_test(bound, unread(reader)))
            return;
        if (round && loop->separator)
            run(loop->separator, reader);
        run_all(&loop->body, reader);
    }
}

static void require(bool holds, const Reader *reader, const char *objection)
{
    if (!holds)
        input_is_invalid(reader->input, reader->at, "%s", objection);
}

static void run(Node *command, Reader *reader)
{
    Node *const *parts = command->parts.items;

    script_line = command->line;
    switch (command->kind) {
    case NODE_SPACE:
        require(take(reader, ' '), reader, "expected a space");
        break;
    case NODE_NEWLINE:
        require(take(reader, '\n'), reader, "expected the end of the line");
        break;
    case NODE_EOF:
        require(!unread(reader).length, reader, "expected the end of the file");
        break;
    case NODE_INT:
        read_integer(command, reader);
        break;
    case NODE_FLOAT:
        read_float(command, reader);
        break;
    case NODE_STRING:
        read_string(command, reader);
        break;
    case NODE_REGEX:
        read_match(command, reader);
        break;
    case NODE_ASSERT:
        require(evaluate_test(parts[0], unread(reader)), reader, "an assertion fails");
        break;
    case NODE_SET:
        for (size_t i = 0; i < command->parts.count; i += 2)
            assign(parts[i], unread(reader), evaluate(parts[i + 1], unread(reader)));
        break;
    case NODE_UNSET:
        FOR_EACH (variable, &command->variables)
            variable_unset(*variable);
        break;
    case NODE_IF:
        run_all(evaluate_test(parts[0], unread(reader)) ? &command->body : &command->otherwise,
                reader);
        break;
    default:
        repeat(command, reader);
    }
}

static void run_all(const Nodes *commands, Reader *reader)
{
    FOR_EACH (command, commands)
        run(*command, reader);
}

void commands_run(const Nodes *commands, Str input)
{
    run_all(commands, &(Reader){.input = input});
}
