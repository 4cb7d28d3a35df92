/* The two texts' lines are aligned at the least cost, as for an edit distance. A fix adds or drops
 * few lines, so only a band around the diagonal is computed. One that shifts lines by more than
 * that still gets true changes, only more than it needs. */
#include "search/debug/changes.h"

/* Rewriting a line is cheaper than deleting it and inserting another. */
enum { COST_INDENTED = 1, COST_GAP = 2, COST_REWRITTEN = 3, COST_OUTSIDE = INT32_MAX / 2 };
enum { BAND_SLACK = 16 };

typedef ARRAY(Str) TextLines;

typedef struct {
    TextLines old, new;
    int lowest, width; /* The band: by how much an index in `new` may pass that in `old`. */
    int *costs;        /* Of aligning all that follows a pair of indices. */
} Alignment;

/* The new lines that stand for an old one. */
typedef struct {
    int start, end;
    bool is_rewritten;
} Replacement;

void changes_free(Changes *changes)
{
    free(changes->items);
    *changes = (Changes){0};
}

bool changes_take_line(Str *rest, Str *line)
{
    if (!str_split(rest, '\n', line))
        return false;
    line->length -= line->length && line->data[line->length - 1] == '\r';
    return true;
}

/* An empty text has one blank line, for insertions to go with. */
static TextLines lines_of(Str text)
{
    TextLines lines = {0};

    for (Str line; changes_take_line(&text, &line);)
        PUSH(&lines, line);
    if (!lines.count)
        PUSH(&lines, str(""));
    return lines;
}

static int *cost_cell(const Alignment *self, int old, int new)
{
    int column = new - old - self->lowest;

    if (old > (int)self->old.count || new < 0 || new > (int)self->new.count || column < 0 ||
        column >= self->width)
        return NULL;
    return &self->costs[(size_t)old * (size_t)self->width + (size_t)column];
}

static int cost_from(const Alignment *self, int old, int new)
{
    const int *cell = cost_cell(self, old, new);

    return cell ? *cell : COST_OUTSIDE;
}

static int cost_of_pair(Str old, Str new)
{
    if (str_equal(old, new))
        return 0;
    return str_equal(str_trim(old), str_trim(new)) ? COST_INDENTED : COST_REWRITTEN;
}

static int cost_if_paired(const Alignment *self, int old, int new)
{
    if (old == (int)self->old.count || new == (int)self->new.count)
        return COST_OUTSIDE;
    return cost_of_pair(self->old.items[old], self->new.items[new]) +
           cost_from(self, old + 1, new + 1);
}

static void compute_costs(Alignment *self)
{
    int olds = (int)self->old.count, news = (int)self->new.count;

    self->lowest = MIN(0, news - olds) - BAND_SLACK;
    self->width = abs(news - olds) + 2 * BAND_SLACK + 1;
    self->costs = allocate((size_t)(olds + 1) * (size_t)self->width, sizeof *self->costs);
    for (int old = olds; old >= 0; old--)
        for (int new = old + self->lowest + self->width - 1; new >= old + self->lowest; new --) {
            int *cell = cost_cell(self, old, new);
            if (!cell || (old == olds && new == news))
                continue;
            int after_gap = MIN(cost_from(self, old + 1, new), cost_from(self, old, new + 1));
            *cell = MIN(cost_if_paired(self, old, new), COST_GAP + after_gap);
        }
}

/* Gives each old line its partner, or none. The new lines between those are the insertions. */
static void pair_lines(const Alignment *self, Replacement *replacements)
{
    for (int old = 0, new = 0; old < (int)self->old.count;) {
        int cost = cost_from(self, old, new);
        if (cost == cost_if_paired(self, old, new)) {
            int own = cost_of_pair(self->old.items[old], self->new.items[new]);
            replacements[old++] = (Replacement){new, new + 1, own == COST_REWRITTEN};
            new ++;
        } else if (cost == COST_GAP + cost_from(self, old + 1, new)) {
            replacements[old++] = (Replacement){new, new, true};
        } else {
            new ++;
        }
    }
}

static size_t indent_of(Str line)
{
    size_t length = 0;

    while (length < line.length && is_space(line.data[length]))
        length++;
    return length;
}

/* For the lines that are inserted between `old` and the next. A line that is rewritten anyway takes
 * them, and a blank one does not. */
static bool insertion_goes_back(const Alignment *self, const Replacement *replacements, int old)
{
    const Replacement *earlier = &replacements[old], *later = earlier + 1;
    Str next = self->old.items[old + 1];

    if (earlier->is_rewritten || later->is_rewritten)
        return earlier->is_rewritten;
    if (!str_trim(self->old.items[old]).length)
        return false;
    return !str_trim(next).length || indent_of(self->new.items[earlier->end]) > indent_of(next);
}

static void share_out_insertions(const Alignment *self, Replacement *replacements)
{
    int last = (int)self->old.count - 1;

    replacements[0].start = 0;
    for (int old = 0; old < last; old++) {
        if (replacements[old].end == replacements[old + 1].start)
            continue;
        if (insertion_goes_back(self, replacements, old))
            replacements[old].end = replacements[old + 1].start;
        else
            replacements[old + 1].start = replacements[old].end;
    }
    replacements[last].end = (int)self->new.count;
}

static Str text_of(const TextLines *lines, Replacement range)
{
    if (range.start == range.end)
        return str("");
    Str first = lines->items[range.start], last = lines->items[range.end - 1];
    return (Str){first.data, (size_t)(last.data - first.data) + last.length};
}

static void compare_file(int file, Str original, Str mended, Changes *changes)
{
    Alignment self = {lines_of(original), lines_of(mended), .costs = NULL};
    Replacement *replacements = allocate(self.old.count, sizeof *replacements);

    compute_costs(&self);
    pair_lines(&self, replacements);
    share_out_insertions(&self, replacements);
    for (size_t old = 0; old < self.old.count; old++) {
        Replacement range = replacements[old];
        ChangedLine change = {file, (int)old + 1, self.old.items[old], text_of(&self.new, range),
                              range.start == range.end};
        if (change.is_deleted || !str_equal(change.before, change.after))
            PUSH(changes, change);
    }
    free(replacements);
    free(self.costs);
    free(self.old.items);
    free(self.new.items);
}

Changes changes_between(const Source *original, const Source *mended)
{
    Changes changes = {0};

    for (size_t file = 0; file < mended->files.count; file++) {
        Str before = buf_view(&original->files.items[file].text),
            after = buf_view(&mended->files.items[file].text);
        if (!str_equal(before, after))
            compare_file((int)file, before, after, &changes);
    }
    return changes;
}
