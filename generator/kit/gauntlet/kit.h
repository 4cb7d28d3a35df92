/* The gauntlet kit: what a generator, validator, editor, solver, tracer or checker needs.
 *
 * Fill a KitProgram with the roles that you have and hand it to kit_main. The judge then sends
 * many requests to one process, so a role must not depend on what an earlier request left in
 * static variables. Memory from the kit lives until the end of the request; nobody frees it. */
#ifndef GAUNTLET_KIT_H
#define GAUNTLET_KIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define KIT_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#define KIT_NORETURN __attribute__((noreturn))

/* Zeroed memory that lives until the end of the request. */
void *kit_alloc(size_t count, size_t size);
/* Ends the request because the program cannot serve it, for instance over a bad option. */
KIT_NORETURN void kit_fail(const char *format, ...) KIT_PRINTF(1);

/* The program's `args` in config.yaml, and after them the case's `validator_args` or
 * `checker_args`. They count from 0, and NULL follows the last. */
const char *kit_argument(int index);

/* Random numbers: PCG32. The streams are frozen, so a seed gives the same values everywhere.
 * C leaves the order of a call's arguments and of most operands open: draw once per statement. */

typedef struct {
    uint64_t engine[2];
} KitRandom;

void kit_seed(KitRandom *random, uint64_t seed, uint64_t stream);
uint32_t kit_next(KitRandom *random);
/* Uniform from low to high, both included. */
int kit_between(KitRandom *random, int low, int high);
int64_t kit_between64(KitRandom *random, int64_t low, int64_t high);
/* Each number of binary digits above low is as likely as any other. */
int64_t kit_log_between(KitRandom *random, int64_t low, int64_t high);
bool kit_chance(KitRandom *random, int percent);
char kit_pick(KitRandom *random, const char *letters);
/* An index below count, each with a chance in proportion to its weight. */
int kit_weighted(KitRandom *random, const int *weights, int count);
void kit_shuffle(KitRandom *random, void *items, size_t count, size_t size);

/* Grids. Rows and columns count from 0. */

typedef struct {
    int rows, columns;
    char *cells; /* Row after row, then a NUL. */
} KitGrid;

#define KIT_AT(grid, row, column) ((grid).cells[(row) * (grid).columns + (column)])

/* Up, down, left, right. */
extern const int KIT_ROW_STEP[4], KIT_COLUMN_STEP[4];

KitGrid kit_grid(int rows, int columns, char fill);
KitGrid kit_grid_copy(KitGrid grid);
bool kit_grid_inside(KitGrid grid, int row, int column);
/* The index in cells of the first such letter, or -1. */
int kit_grid_find(KitGrid grid, char letter);
int kit_grid_count(KitGrid grid, const char *letters);
KitGrid kit_grid_crop(KitGrid grid, int top, int left, int rows, int columns);
KitGrid kit_grid_drop_rows(KitGrid grid, int first, int count);
KitGrid kit_grid_drop_columns(KitGrid grid, int first, int count);
/* Copies piece onto grid; what falls outside is left out. */
void kit_grid_paste(KitGrid grid, KitGrid piece, int top, int left);

enum { KIT_FLIP_ROWS = 1, KIT_FLIP_COLUMNS = 2, KIT_TRANSPOSE = 4, KIT_SYMMETRIES = 8 };
/* One of the eight symmetries of a rectangle: the flips first, then the transposition. */
KitGrid kit_grid_turn(KitGrid grid, int symmetry);
/* A maze without loops. Its rooms are the cells whose row and column are both even. */
KitGrid kit_grid_maze(KitRandom *random, int rows, int columns, char wall, char floor);

typedef void KitGridPrinter(FILE *out, KitGrid grid);
/* The rows alone. */
void kit_grid_print(FILE *out, KitGrid grid);
/* A line "ROWS COLUMNS", then the rows. */
void kit_grid_print_sized(FILE *out, KitGrid grid);

/* Shapes: the values, orders, trees, graphs, strings and grids that break programs. Each function
 * takes a shape's name, or NULL to draw one that is not aimed at a particular library. */

typedef enum { KIT_VALUES, KIT_ORDERS, KIT_TREES, KIT_GRAPHS, KIT_STRINGS, KIT_GRIDS } KitShapeKind;

/* The names, with NULL after the last. */
const char *const *kit_shapes(KitShapeKind kind);
const char *kit_draw_shape(KitRandom *random, KitShapeKind kind);

void kit_values(KitRandom *random, const char *shape, int64_t *values, size_t count, int64_t low,
                int64_t high);
/* Puts the values in an order. Some shapes also replace values with others of the array. */
void kit_order(KitRandom *random, const char *shape, int64_t *values, size_t count);
/* Sorts them upwards. */
void kit_sort(int64_t *values, size_t count);
/* Makes them distinct within the bounds, by the least moves that keep their order. */
void kit_make_distinct(int64_t *values, size_t count, int64_t low, int64_t high);
/* Vertices count from 0. parents[0] is -1, and every other is less than its index. */
void kit_tree(KitRandom *random, const char *shape, int *parents, int vertices);

typedef struct {
    int from, to;
    int64_t weight; /* From 0 to `heaviest`. */
} KitEdge;

enum {
    KIT_DIRECTED = 1,
    KIT_NO_LOOPS = 2,
    KIT_NO_REPEATS = 4,
    KIT_CONNECTED = 8,
    KIT_ACYCLIC = 16
};

typedef struct {
    int vertices, count;
    unsigned rules; /* Of those flags. An acyclic directed graph's edges lead upwards. */
    int64_t heaviest;
    KitEdge *edges; /* Room for `count`. */
} KitGraph;

/* A tree's shape gives that tree first. The anti- shapes start at vertex 0, and only their weights
 * are not uniform. Returns false if no graph keeps the rules. */
bool kit_graph(KitRandom *random, const char *shape, KitGraph graph);
/* Writes no NUL. */
void kit_string(KitRandom *random, const char *shape, char *text, size_t length,
                const char *letters);
/* Walls are '#' and floors '.', if the letters have those, and else the first two. */
void kit_grid_fill(KitRandom *random, const char *shape, KitGrid grid, const char *letters);

/* A strict reader. Each function takes exactly what it names, or rejects the input with the line,
 * the column and the rule. `what` names the value in that message. */

typedef struct {
    const char *text;
    size_t length, position;
} KitReader;

long kit_read_int(KitReader *in, long low, long high, const char *what);
/* Such as 3, -0.5 or 2.250, with at most so many digits after its point. */
double kit_read_decimal(KitReader *in, double low, double high, int decimals, const char *what);
/* From shortest to longest letters of alphabet, up to a space or the end of the line. */
const char *kit_read_word(KitReader *in, const char *alphabet, int shortest, int longest,
                          const char *what);
void kit_read_space(KitReader *in);
void kit_read_newline(KitReader *in);
void kit_read_end(KitReader *in);
bool kit_at_end(const KitReader *in);
KitGrid kit_read_grid(KitReader *in, int rows, int columns, const char *alphabet);
/* All remaining lines, as a grid whose sides are from smallest to largest. */
KitGrid kit_read_bare_grid(KitReader *in, int smallest, int largest, const char *alphabet);
KIT_NORETURN void kit_reject(const KitReader *in, const char *format, ...) KIT_PRINTF(2);
/* Line and column count from 1. */
KIT_NORETURN void kit_reject_at(int line, int column, const char *format, ...) KIT_PRINTF(3);

/* Features: named numbers that say what an input exercises. */

void kit_feature(FILE *out, const char *name, long value);
/* A feature whose limits the statement gives, so that a test set ought to reach both. */
void kit_feature_within(FILE *out, const char *name, long value, long low, long high);

/* Generating. */

typedef struct {
    KitRandom *random;
    int size; /* From 1, the smallest inputs, to 100, the limits. */
    FILE *out;
    const char *const *options; /* NAME=VALUE, ending in NULL. Read them with kit_option. */
    bool *used;
} KitRequest;

/* An option that the family never asks for fails the request, so that a typo is noticed. Other
 * roles pass NULL for the request, and get the last NAME=VALUE among their arguments. */
long kit_option(const KitRequest *request, const char *name, long fallback);
const char *kit_option_text(const KitRequest *request, const char *name, const char *fallback);
/* The value between low and high that the request's size stands for. */
int kit_scaled(const KitRequest *request, int low, int high);
/* The same on a log scale: for 1 to 200,000, size 10 is 8, size 50 is 846 and size 100 is all. */
int64_t kit_log_scaled(int size, int64_t low, int64_t high);

typedef struct {
    const char *name;
    void (*generate)(const KitRequest *request);
} KitFamily;

/* Editing. An editor offers inputs in a fixed order and the judge takes a page of them at a time.
 * They need not be valid: the judge asks the validator. */

typedef struct KitEdits KitEdits;

/* Counts one more input. Returns where to print it, or NULL if it is not on this page. */
FILE *kit_edit(KitEdits *edits);
void kit_edit_grid(KitEdits *edits, KitGrid grid, KitGridPrinter *print);
/* Offers the grid without runs of rows or columns, longest first. */
void kit_edit_drop_lines(KitEdits *edits, KitGrid grid, KitGridPrinter *print);
/* Offers the grid with the letters of `from` turned into `to`, in ever smaller runs of cells. */
void kit_edit_replace(KitEdits *edits, KitGrid grid, const char *from, char to,
                      KitGridPrinter *print);

/* Tracing: a walk over a grid, which the judge draws. */

void kit_trace_grid(FILE *out, KitGrid grid);
/* Styles: wall, floor, mark, red, green, blue, yellow. */
void kit_trace_style(FILE *out, const char *style, const char *letters);
/* The walk's next cell. The first call gives its start. */
void kit_trace_step(FILE *out, int row, int column);
/* From the last step on, every cell with this letter is open, or closed again. */
void kit_trace_open(FILE *out, char letter, bool open);
/* What happened at the last step. */
void kit_trace_event(FILE *out, const char *format, ...) KIT_PRINTF(2);
/* A line about the whole walk. */
void kit_trace_note(FILE *out, const char *format, ...) KIT_PRINTF(2);

/* The program. Leave out the roles that it does not have. */

typedef struct {
    const KitFamily *families; /* Ends with a zeroed entry. */
    void (*validate)(KitReader *in);
    void (*measure)(KitReader *in, FILE *out); /* The features of a valid input. */
    void (*solve)(KitReader *in, FILE *out);
    void (*trace)(KitReader *in, FILE *out);
    bool (*check)(KitReader *in, KitReader *answer, KitReader *output, FILE *message);
    /* Boldest first. The judge keeps one that is shorter, or as long and earlier in byte order. */
    void (*simplify)(KitReader *in, KitEdits *edits);
    /* One input that differs a little. */
    void (*vary)(KitReader *in, KitRandom *random, FILE *out);
    /* The same puzzle presented in other ways, such as turned or flipped. */
    void (*mirror)(KitReader *in, KitEdits *edits);
} KitProgram;

/* Serves the judge, or one request from the command line; run it without arguments to see how. */
int kit_main(int argc, char **argv, const KitProgram *program);

#ifdef __cplusplus
}
#endif

#endif
