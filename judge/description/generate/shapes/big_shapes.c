#include "description/generate/shapes/big_shapes.h"

/* A shape writes digits, which may start with zeros and lie outside the bounds. */

static void add_repeated(Buf *digits, char digit, size_t count)
{
    memset(buf_reserve(digits, count), digit, count);
    buf_resize(digits, digits->length + count);
}

static void add_random(BigDraw *draw, Buf *digits, size_t count)
{
    enum { AT_ONCE = 6 };
    char *at = buf_reserve(digits, count);
    uint64_t fraction = 0;

    for (size_t i = 0; i < count; i++) {
        fraction = 10 * (i % AT_ONCE ? fraction & UINT32_MAX : kit_next(draw->random));
        at[i] = (char)('0' + (fraction >> 32));
    }
    buf_resize(digits, digits->length + count);
}

/* Mostly the longest, since that is where programs break. */
static size_t draw_length(const BigDraw *draw)
{
    int least = (int)draw->low.length, most = (int)draw->high.length;

    return (size_t)(kit_chance(draw->random, 65)
                        ? kit_between(draw->random, MAX(least, most - 1), most)
                        : kit_between(draw->random, least, most));
}

static void draw_uniform(BigDraw *draw, Buf *digits)
{
    enum { HEAD = 18 };
    Buf *offset = &draw->spare;

    big_subtract(digits, draw->high, draw->low);
    size_t tail = digits->length - MIN(digits->length, HEAD);
    int64_t head = (int64_t)big_to_wide(str_head(buf_view(digits), HEAD));
    big_from_wide(offset, kit_between64(draw->random, 0, head - (tail > 0)));
    add_random(draw, offset, tail);
    big_add(digits, draw->low, buf_view(offset));
}

static void draw_least(BigDraw *draw, Buf *digits)
{
    buf_set(digits, draw->low);
}

static void draw_most(BigDraw *draw, Buf *digits)
{
    buf_set(digits, draw->high);
}

static void draw_small(BigDraw *draw, Buf *digits)
{
    buf_set(digits, draw->low);
    big_shift(digits, kit_between(draw->random, 0, 10));
}

static void draw_narrow(BigDraw *draw, Buf *digits)
{
    buf_set(digits, draw->high);
    big_shift(digits, -kit_between(draw->random, 0, 1000));
}

static void draw_bound(BigDraw *draw, Buf *digits)
{
    bool is_high = kit_chance(draw->random, 50);

    buf_set(digits, is_high ? draw->high : draw->low);
    big_shift(digits, MAX(0, (int)(kit_next(draw->random) % 5) - 2) * (is_high ? -1 : 1));
}

static void draw_any_length(BigDraw *draw, Buf *digits)
{
    add_random(draw, digits,
               (size_t)kit_between(draw->random, (int)draw->low.length, (int)draw->high.length));
}

static void draw_power_of_ten(BigDraw *draw, Buf *digits)
{
    buf_push(digits, '1');
    add_repeated(digits, '0', draw_length(draw) - 1);
    big_shift(digits, kit_between(draw->random, -1, 1));
}

/* Half of them are the limits of the machine's types. */
static void draw_power_of_two(BigDraw *draw, Buf *digits)
{
    enum { MOST_EXPONENT = 2048 };
    static const int widths[] = {31, 32, 53, 63, 63, 64, 64, 64, 127, 128};
    Strings *powers = &draw->powers_of_two;
    int most = (int)MIN(draw->high.length * 3322 / 1000, MOST_EXPONENT),
        exponent = widths[kit_between(draw->random, 0, COUNT(widths) - 1)];

    if (exponent > most || kit_chance(draw->random, 50))
        exponent = kit_between(draw->random, 0, most);
    if (!powers->count)
        strings_add(powers, "1");
    while (powers->count <= (size_t)exponent) {
        Str last = str(powers->items[powers->count - 1]);
        big_add(digits, last, last);
        strings_add(powers, buf_text(digits));
    }
    buf_set(digits, str(powers->items[exponent]));
    big_shift(digits, kit_between(draw->random, -1, 1));
}

static void draw_power(BigDraw *draw, Buf *digits)
{
    (kit_chance(draw->random, 60) ? draw_power_of_two : draw_power_of_ten)(draw, digits);
}

static void draw_square(BigDraw *draw, Buf *digits)
{
    enum { LONGEST_ROOT = 200 };
    size_t length = draw_length(draw) / 2;

    buf_set(&draw->spare, str("0"));
    add_random(draw, &draw->spare, MIN(length, LONGEST_ROOT));
    big_multiply(digits, buf_view(&draw->spare), buf_view(&draw->spare));
    add_repeated(digits, '0', 2 * (length - MIN(length, LONGEST_ROOT)));
    big_from_digits(&draw->spare, false, buf_view(digits));
    buf_set(digits, buf_view(&draw->spare));
    big_shift(digits, kit_between(draw->random, -1, 1));
}

static void draw_nines(BigDraw *draw, Buf *digits)
{
    add_repeated(digits, '9', draw_length(draw));
}

/* Long runs of nines and zeros, through which a carry or a borrow must travel. */
static void draw_runs(BigDraw *draw, Buf *digits)
{
    size_t length = draw_length(draw);

    while (digits->length < length) {
        add_random(draw, digits, 1);
        add_repeated(digits, kit_chance(draw->random, 50) ? '9' : '0',
                     (size_t)kit_between(draw->random, 0, (int)(length - digits->length)));
    }
}

/* The earlier number, or its neighbour; or one that starts as it does; or what it lacks to a power
 * of ten, so that their sum carries all the way. */
static void draw_related(BigDraw *draw, Buf *digits)
{
    Str earlier = draw->earlier;
    int way = kit_between(draw->random, 0, 3);

    if (!earlier.length || earlier.length > draw->high.length) {
        draw_runs(draw, digits);
    } else if (way == 0) {
        buf_set(digits, earlier);
        big_shift(digits, kit_between(draw->random, -1, 1));
    } else if (way == 1) {
        buf_set(&draw->spare, str("1"));
        add_repeated(&draw->spare, '0', earlier.length);
        big_subtract(digits, buf_view(&draw->spare), earlier);
    } else {
        size_t tail = (size_t)kit_log_between(draw->random, 1, (int64_t)earlier.length);
        buf_set(digits, str_head(earlier, earlier.length - tail));
        add_random(draw, digits, tail);
    }
}

static const struct {
    const char *name;
    void (*draw)(BigDraw *draw, Buf *digits);
    int weight;
    bool is_clamped; /* Out of bounds, it becomes the bound. Any other is replaced. */
} SHAPES[] = {
    {"uniform", draw_uniform, 3, true},  {"small", draw_small, 2, true},
    {"narrow", draw_narrow, 1, true},    {"bounds", draw_bound, 2, true},
    {"min", draw_least, 0, true},        {"zero", draw_least, 0, true},
    {"max", draw_most, 1, true},         {"log-scale", draw_any_length, 2, false},
    {"powers", draw_power, 4, false},    {"squares", draw_square, 1, false},
    {"nines", draw_nines, 1, false},     {"runs", draw_runs, 2, false},
    {"related", draw_related, 4, false},
};

static size_t draw_row(KitRandom *random)
{
    int total = 0;
    size_t row = 0;

    for (size_t i = 0; i < COUNT(SHAPES); i++)
        total += SHAPES[i].weight;
    for (int left = kit_between(random, 0, total - 1); left >= SHAPES[row].weight; row++)
        left -= SHAPES[row].weight;
    return row;
}

const char *big_draw_shape(KitRandom *random)
{
    return SHAPES[draw_row(random)].name;
}

void big_draw(BigDraw *draw, const char *shape)
{
    enum { TRIES = 3 };
    size_t row = 0;

    while (shape && row < COUNT(SHAPES) && strcmp(SHAPES[row].name, shape) != 0)
        row++;
    row = shape && row < COUNT(SHAPES) ? row : draw_row(draw->random);
    for (int tries = 0;; tries++) {
        buf_set(&draw->number, str(""));
        (tries < TRIES ? SHAPES[row].draw : draw_uniform)(draw, &draw->number);
        big_from_digits(&draw->spare, big_is_negative(buf_view(&draw->number)),
                        big_abs(buf_view(&draw->number)));
        Str inside = big_clamp(buf_view(&draw->spare), draw->low, draw->high);
        if (inside.data == draw->spare.data || SHAPES[row].is_clamped || tries == TRIES) {
            buf_set(&draw->number, inside);
            return;
        }
    }
}

void big_draw_free(BigDraw *draw)
{
    buf_free(&draw->number);
    buf_free(&draw->spare);
    strings_free(&draw->powers_of_two);
}
