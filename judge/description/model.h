/* A parsed input description.
 *
 * An input is a set of tables. Each array, repetition, string, alternative and condition is a
 * scope, whose rows each belong to a row of its parent. Each name is a variable of one scope, with
 * one integer for each of its rows: a decimal is scaled, a word is numbered, and a string is a
 * hidden length and a scope of letters. Arrays and repetitions that have the same parent and count
 * share a scope, so that a rule can speak of both. The layout only says how the tables are printed.
 */
#pragma once

#include "base/error.h"
#include "base/text.h"

enum {
    DESCRIPTION_MOST_BYTES = 64 * KIB,
    MOST_VARIABLES = 120,
    MOST_SCOPES = 120,
    MOST_RULES = 1000,
    MOST_MULTISETS = 16,
    DEEPEST_LAYOUT = 8,
    DEEPEST_EXPRESSION = 40,
    MOST_EXPRESSIONS = 20000,
    MOST_BIG_DIGITS = 10000000,
    MOST_DECIMALS = 18
};
/* Rows of one scope in an input that is generated, and values in one that is read. */
enum { MOST_GENERATED_ROWS = 20000000, MOST_READ_VALUES = 200000000 };
enum { ROOT = 0 };

typedef __int128 Wide;
/* Arithmetic stops here, far beyond any product of two values. */
#define UNBOUNDED ((Wide)1 << 125)

/* A set of variables or of scopes. */
typedef unsigned __int128 Mask;
#define BIT(number) ((Mask)1 << (number))

typedef struct {
    Wide low, high;
} Interval;

typedef struct {
    int line, column;
} Place;

typedef ARRAY(int64_t) Numbers;

typedef enum {
    OP_NUMBER,
    OP_VALUE,
    OP_POSITION, /* In `scope`, from 1. */
    OP_ELEMENT,  /* The variable at position a; with b, in that line of its matrix. */
    OP_SEEN,     /* How often the variable has been `number`, up to and with this row. */
    OP_AMONG,    /* Whether a is one of the members. */
    OP_MULTISET, /* The Question `number` to the multiset `over`, about a or the pair (a, b). */
    /* Of a, over the rows of the scope `over`, a child of `scope`. */
    OP_SUM,
    OP_PRODUCT,
    OP_LEAST,
    OP_MOST,
    OP_HASH,
    /* Of a and b. */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_POWER,
    OP_MIN,
    OP_MAX,
    OP_GCD,
    OP_ABS,
    /* These give 0 or 1. */
    OP_LESS,
    OP_AT_MOST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_AND,
    OP_OR,
} Operator;

typedef enum {
    ASK_HAS,
    ASK_LACKS,
    ASK_COPIES,
    ASK_JOINED, /* Whether a path of its pairs joins two vertices. */
    ASK_APART,
    ASK_SIZE,
    ASK_LEAST,
    ASK_GREATEST,
    ASK_COUNT
} Question;

typedef struct Expression {
    Operator op;
    const struct Expression *a, *b;
    Wide number;
    Str digits; /* Of a number that reaches UNBOUNDED; see big_constants.h. */
    int variable, over;
    Numbers members;    /* Sorted. Of a number that is the hash of a string: its letters. */
    int decimals;       /* Its value is scaled by so many powers of ten. */
    int scope;          /* It has a value for each row of this one. */
    Mask variables;     /* All that it mentions. */
    unsigned multisets; /* A bit for each that it asks. */
    bool is_positional; /* It has a position, an element or a count so far. */
    int depth, id;
} Expression;

typedef enum { SCOPE_ROOT, SCOPE_REPEAT, SCOPE_LETTERS, SCOPE_BRANCH } ScopeKind;

typedef struct {
    ScopeKind kind; /* A branch is an alternative or a condition, with one row or none. */
    int parent, depth;
    const Expression *count;
    Mask variables; /* Its own. */
    Mask below;     /* The scopes within it, itself included. */
    Place place;
} Scope;

typedef enum {
    VARIABLE_NUMBER,
    VARIABLE_WORD,
    VARIABLE_BIG, /* A whole number that may pass 64 bits; see big_values.h. */
    VARIABLE_LETTER,
    VARIABLE_LENGTH,
    VARIABLE_BIG_LENGTH,
    VARIABLE_CHOICE,
    VARIABLE_COUNT
} VariableKind;

typedef struct {
    Str low, high;
} BigRange;

typedef struct {
    BigRange range;           /* In any input. */
    int length;               /* The variable that counts its characters, with a minus. */
    int64_t modulus, residue; /* What its rules say of remainders; the modulus may be 0. */
    bool is_sized;            /* Its length is one of the input's sizes. */
    bool keeps_length;        /* A rule may break if it is shorter than was planned. */
} BigNumber;

typedef struct {
    const char *name; /* The last four kinds are not printed. A string's length comes just before
                         its letters. */
    VariableKind kind;
    int scope;
    int decimals, least_decimals;
    int width;       /* Zeros in front bring a number to so many digits. */
    int index_shift; /* 1 where the layout numbers its elements from 2, and -1 from 0. */
    int row_shift;   /* The same for the lines that it is in. */
    Numbers members; /* Sorted; none if any value in its bounds will do. */
    const struct NumberClass *number_class; /* Such as the primes; or NULL. */
    Strings words;                          /* What a word's or a choice's values stand for. */
    const char *set;                        /* The members as they were written. */
    Interval range;                         /* In any input. */
    BigNumber big;
    /* Its nearest bounds in terms of outer scopes, or NULL. */
    const Expression *low, *high;
    Place place;
} Variable;

typedef struct {
    const Expression *test;
    const char *text;
    Place place;
    bool is_implied; /* It follows from others, and only guides the generator. */
} Rule;

typedef ARRAY(Rule) Rules;

/* How a VARIABLE_BIG, or its size, or its remainder, compares with another value. */
typedef struct {
    Rule source;
    int variable;
    const Expression *other; /* An earlier VARIABLE_BIG by itself, or an expression without one. */
    Str constant;            /* Its text, if it is a constant. */
    bool is_absolute;
    int64_t modulus; /* Or 0. */
    bool allows_less, allows_equal, allows_greater;
} BigRule;

/* The three kinds that the generator also keeps row by row, and that other rules ask about. */
typedef enum { PROPERTY_OTHER, PROPERTY_DISTINCT, PROPERTY_ORDER, PROPERTY_GRAPH } PropertyKind;

/* The first five are the kit's flags too. */
enum {
    EDGES_DIRECTED = 1,
    EDGES_NO_LOOPS = 2,
    EDGES_NO_REPEATS = 4,
    EDGES_CONNECTED = 8,
    EDGES_ACYCLIC = 16,
    EDGES_BIPARTITE = 32,
    EDGES_TREE = EDGES_CONNECTED | EDGES_ACYCLIC
};
enum { MOST_OPERANDS = 8, MOST_RULE_SHAPES = 12 };

typedef enum {
    OPERAND_NONE,
    /* Names. All but OPERAND_NUMBER are repeated. */
    OPERAND_NUMBER,   /* A number, single or repeated. */
    OPERAND_ARRAY,    /* A number in an array or a repetition. */
    OPERAND_KEYS,     /* The same, or a repeated string as one value. */
    OPERAND_STRING,   /* A string's letters. */
    OPERAND_SEQUENCE, /* An OPERAND_ARRAY or an OPERAND_STRING. */
    OPERAND_MATRIX,   /* The cells of a repeated array or string. */
    /* These follow the names. */
    OPERAND_OUTER_VALUE, /* An expression such as 1 or n, which goes into `values`. */
    OPERAND_VERTEX,      /* The same, or the word `all`, which goes there as NULL. */
    OPERAND_LETTERS,     /* In quotes. They go into `letters`. */
} OperandKind;

/* A rule about a whole array, repetition, string or matrix: about all the rows that `scope` has
 * within one row of `outer`. */
typedef struct {
    const struct PropertyType *type;
    PropertyKind kind;
    const Expression *operands[MOST_OPERANDS], *values[MOST_OPERANDS];
    const char *letters[MOST_OPERANDS];
    int operand_count, value_count, letters_count;
    int scope, outer;
    int direction; /* Of an order or a polygon: 1 or -1. */
    bool is_strict, is_convex;
    bool pools_values; /* No value occurs twice among all its operands. */
    const struct NumberClass *number_class;
    bool has_parents; /* Its values are the parents in a rooted tree, */
    int first_label;  /* whose vertices count from this. */
    unsigned edges;
    const Expression *low, *high; /* The vertices. */
    const char *text;
    Place place;
} Property;

typedef struct {
    const char *literal; /* Or else a variable. */
    int variable;
    bool is_array;
    bool is_attached; /* No space comes before it. */
} LineField;

typedef struct {
    const char *name;
    int width;                           /* 1 for single values, and 2 for pairs. */
    int scope;                           /* It is empty at the start of each row of this one. */
    bool has_strings[2], has_numbers[2]; /* In each part of a member. */
    bool is_unordered, has_forest;
    Rule acyclic; /* Its text is NULL if its pairs may form cycles. */
    Place place;
} MultisetName;

typedef struct {
    const Expression *member; /* An ASK_COPIES. */
    const Expression *copies; /* How many it has afterwards; with NULL, `step` more. */
    int step;                 /* 1 if it adds, and -1 if it removes. */
    int scope;                /* It is carried out for each row of this one. */
} Effect;

/* What a line has to do with the multisets. Rules that ask one are here, and not among the
 * description's, since they can only be tested in the order of the lines. */
typedef struct {
    int number, scope;
    Mask variables;     /* The line's own. */
    Mask known;         /* Those and all before them. */
    unsigned multisets; /* All that it changes or asks. */
    Rules before, after;
    ARRAY(Effect) effects;
    Place place;
} Step;

typedef struct LayoutItem {
    enum { ITEM_LINE, ITEM_ROWS, ITEM_OPEN_ROWS, ITEM_CHOICE } kind;
    ARRAY(LineField) fields;
    ARRAY(struct LayoutItem) items; /* Of a choice: an ITEM_ROWS for each alternative. */
    int scope;
    int variable;          /* A choice, or the count of open rows. */
    Step *step;            /* Of a line, if the description has multisets. */
    const char *last_line; /* That ends open rows, if the end of the input does not. */
    Place place;
} LayoutItem;

typedef struct {
    Arena *arena;
    const char *file, *text;
    Place start;
    bool is_draft;
    LayoutItem layout;
    Scope scopes[MOST_SCOPES]; /* A parent comes before its children. */
    Variable variables[MOST_VARIABLES];
    int scope_count, variable_count, expression_count;
    Rules rules;
    ARRAY(Property) properties;
    MultisetName multisets[MOST_MULTISETS];
    int multiset_count;
    ARRAY(Step *) steps; /* In the order of the layout. */
    Mask big_variables;  /* These have rules and properties of their own. */
    ARRAY(BigRule) big_rules;
    ARRAY(Property) big_distincts;
    int64_t constant_work; /* Spent on constants past UNBOUNDED. */
} Description;

struct Group;
struct Blame;
/* NULL if the group keeps the rule. Else the words between a value and the rule in a message, such
 * as "is out of order, against". */
typedef const char *PropertyCheck(const struct Group *group, struct Blame *blame);

/* A row of the table in properties.c. */
typedef struct PropertyType {
    const char *name;
    OperandKind takes[MOST_OPERANDS];
    const char *usage; /* Completes "this takes". */
    PropertyCheck *check;
    /* The rest is optional. */
    bool takes_more;   /* Of the last kind. */
    bool mixes_scopes; /* Its names need not share one. */
    bool is_equation;  /* It is followed by == and a value, or letters in quotes. */
    /* Refuses what it cannot be about, and adds the bounds that it sets. */
    bool (*prepare)(Description *description, Property *property, Error *err);
    /* Once all bounds are known: adds the rules that follow from it, with bounds_imply. */
    void (*imply)(Description *description, Property *property);
    /* The generator's ways to build it, the plainest first. No other shape has these names. */
    const char *shapes[MOST_RULE_SHAPES + 1];
    Property preset;
} PropertyType;

#define description_error(description, place, err, ...) \
    (error_record(err, ERROR_USAGE, __VA_ARGS__),       \
     error_wrap(err, "%s:%d:%d", (description)->file, (place).line, (place).column))

/* Adds to an array that lives in the arena. */
#define ARENA_PUSH(arena, array, ...)                                                             \
    do {                                                                                          \
        if ((array)->count == (array)->capacity)                                                  \
            (array)->items =                                                                      \
                arena_enlarge(arena, (array)->items, &(array)->capacity, sizeof *(array)->items); \
        (array)->items[(array)->count++] = __VA_ARGS__;                                           \
    } while (0)

void *arena_enlarge(Arena *arena, const void *items, size_t *capacity, size_t size);

static inline bool scope_within(const Description *description, int inner, int outer)
{
    return description->scopes[outer].below >> inner & 1;
}

/* The innermost array, repetition or string that is or holds the scope; else the root. */
int scope_repetition(const Description *description, int scope);
/* The variable if the expression is just that, or NONE. */
int expression_variable(const Expression *expression);
/* The same for a variable plus a constant. */
int expression_shifted_variable(const Expression *expression, int64_t *shift);
bool expressions_equal(const Expression *a, const Expression *b);
bool expression_has_aggregate(const Expression *expression);
bool expression_has_element(const Expression *expression);
/* Of that kind, with the variable among its operands; or NULL. */
const Property *property_of(const Description *description, PropertyKind kind, int variable);
/* The same for the rule that has this check. */
const Property *property_checked_by(const Description *description, PropertyCheck *check,
                                    int variable);
/* Whether a rule keeps all the values of its array different. */
bool variable_never_repeats(const Description *description, int variable);
/* All that its names mention. */
Mask property_variables(const Property *property);
/* The index of the first member that is not below the value. */
size_t numbers_rank(const Numbers *sorted, Wide value);
bool numbers_contain(const Numbers *sorted, Wide value);
/* For qsort. */
int numbers_order(const void *a, const void *b);

/* The scope that has a row for each value of the field. */
static inline int field_scope(const Description *description, const LineField *field)
{
    const Variable *variable = &description->variables[field->variable];

    return variable->kind == VARIABLE_LETTER ? variable[-1].scope : variable->scope;
}

static inline bool is_of_big_number(const Variable *variable)
{
    return variable->kind == VARIABLE_BIG || variable->kind == VARIABLE_BIG_LENGTH;
}

static inline bool is_aggregate(const Expression *expression)
{
    return expression->op >= OP_SUM && expression->op <= OP_HASH;
}

/* Whether the property gives the expression another value in each row. */
static inline bool property_separates(const Property *property, const Expression *value)
{
    return (property->kind == PROPERTY_DISTINCT ||
            (property->kind == PROPERTY_ORDER && property->is_strict)) &&
           property->operand_count == 1 && value->op == OP_VALUE &&
           expression_variable(property->operands[0]) == value->variable;
}

static inline bool property_is_tree(const Property *property)
{
    return property && (property->edges & (EDGES_TREE | EDGES_DIRECTED)) == EDGES_TREE;
}
