/* One column tells who a row is, for the whole sheet: the one that knows most students. It is the
 * id, the name, or another, such as a team's name or a student's number.
 *
 * A download from the sheet's own site has ids, so its names decide nothing: Moodle numbers the
 * same students anew for each assignment, and that is all that tells one worksheet from the next.
 * A plain folder's or file's name may be any of these things. */
#include "report/sheet/matching.h"

#include "base/json.h"
#include "base/unicode.h"

typedef enum { FROM_NO_SITE, FROM_MOODLE, FROM_CANVAS } Site;

static Site site_of(const Student *student)
{
    if (student->prefix && strstr(student->prefix, "_assignsubmission_"))
        return FROM_MOODLE;
    return student->id && strcmp(student->id, student->name) != 0 ? FROM_CANVAS : FROM_NO_SITE;
}

static bool is_own_site(const Sheet *sheet, const Submission *who)
{
    return site_of(&who->student) == (sheet->is_moodle ? FROM_MOODLE : FROM_CANVAS);
}

/* Only a person's names may come in any order. */
static char *text_key(const Sheet *sheet, const char *text, size_t column)
{
    AUTO(Strings) words = unicode_words(text);

    if (column == sheet->name_column)
        strings_sort(&words);
    return strings_join(&words, " ");
}

/* Empty if the column cannot know the student. */
static char *student_key(const Sheet *sheet, const Submission *who, size_t column)
{
    AUTO(Text) stem = path_stem(who->path);

    if (column == sheet->id_column)
        return text_copy(who->student.id ? who->student.id : stem);
    if (is_own_site(sheet, who) && !sheet_may_name_teams(sheet, column))
        return text_copy("");
    return text_key(sheet, who->student.name ? who->student.name : stem, column);
}

static char *row_key(const Sheet *sheet, const CsvRow *row, size_t column)
{
    return column == sheet->id_column ? text_copy(sheet_id(sheet, row))
                                      : text_key(sheet, csv_cell(row, column), column);
}

/* Canvas runs the words of a name together. */
static bool share_a_word(const char *listed, const char *given, Site site)
{
    AUTO(Strings) words = unicode_words(listed);
    AUTO(Strings) others = unicode_words(given);

    FOR_EACH (word, &words)
        if (site == FROM_CANVAS ? strstr(given, *word) != NULL : strings_contain(&others, *word))
            return true;
    return false;
}

/* Only Canvas's ids in Canvas's sheet need no check: Moodle's are small numbers, which a team or
 * another site has too. Spellings differ between a file's name and a sheet, so the names need only
 * share a word, unless the student's is another row's. Under blind marking the student is called as
 * the row is, and a name in an old encoding says nothing. */
static bool has_other_name(const Sheet *sheet, const CsvRow *row, const Submission *who,
                           const json_t *names)
{
    const char *name = csv_cell(row, sheet->name_column);
    AUTO(Text) listed = text_key(sheet, name, sheet->name_column);
    Site site = site_of(&who->student);

    if (site == FROM_NO_SITE || (site == FROM_CANVAS && !sheet->is_moodle) || !*listed ||
        !utf8_is_valid(str(name)))
        return false;
    AUTO(Text) given = text_key(sheet, who->student.name, sheet->name_column);
    if (!strcmp(listed, given) ||
        text_starts_with(csv_cell(row, sheet->id_column), who->student.name))
        return false;
    return json_object_get(names, given) || !share_a_word(listed, given, site);
}

/* From each key to the list of the places that have it. Takes the key. */
static void note_place(json_t *places, char *key, size_t place)
{
    AUTO(Text) taken = key;

    if (*taken && !json_object_get(places, taken))
        json_object_set_new_nocheck(places, taken, json_array());
    json_array_append_new(json_object_get(places, taken), json_integer((json_int_t)place));
}

static json_t *index_rows(const Sheet *sheet, size_t column)
{
    json_t *places = json_object();

    for (size_t i = 0; i < sheet->students.count; i++)
        note_place(places, row_key(sheet, sheet->students.items[i], column), i);
    return places;
}

static size_t place_at(const json_t *list, size_t index)
{
    return (size_t)json_integer_value(json_array_get(list, index));
}

static Matching match_by(const Sheet *sheet, const ClassResults *results, size_t column)
{
    size_t row_count = sheet->students.count;
    Matching matching = {column, allocate(results->students.count, sizeof(Match)),
                         allocate(row_count, sizeof(size_t)),
                         .is_claimed = allocate(row_count, sizeof(bool))};
    AUTO(Json) rows = index_rows(sheet, column);
    AUTO(Json) names = index_rows(sheet, sheet->name_column);
    AUTO(Json) students = json_object();
    bool may_repeat = column == sheet->id_column || sheet_may_name_teams(sheet, column);

    for (size_t i = 0; i < row_count; i++)
        matching.owners[i] = NO_OWNER;
    for (size_t i = 0; i < results->students.count; i++)
        note_place(students, student_key(sheet, results->students.items[i].who, column), i);
    for (size_t i = 0; i < results->students.count; i++) {
        const Submission *who = results->students.items[i].who;
        AUTO(Text) key = student_key(sheet, who, column);
        const json_t *own = json_object_get(rows, key);
        Match match = MATCH_FOUND;
        if (!own)
            match = MATCH_NO_ROW;
        else if (column == sheet->id_column &&
                 has_other_name(sheet, sheet->students.items[place_at(own, 0)], who, names))
            match = MATCH_OTHER_NAME;
        else if (json_array_size(json_object_get(students, key)) > 1 ||
                 (json_array_size(own) > 1 && !may_repeat))
            match = MATCH_NAMESAKE;
        matching.students[i] = match;
        matching.claims += match == MATCH_FOUND || match == MATCH_NAMESAKE;
        for (size_t k = 0; k < json_array_size(own); k++) {
            matching.is_claimed[place_at(own, k)] = true;
            matching.owners[place_at(own, k)] = match == MATCH_FOUND ? i : NO_OWNER;
        }
    }
    return matching;
}

static bool contradict(const Sheet *sheet, const Matching *a, const Matching *b)
{
    return memcmp(a->owners, b->owners, sheet->students.count * sizeof *a->owners) != 0;
}

bool matching_find(Matching *matching, const Sheet *sheet, const ClassResults *results, Error *err)
{
    size_t rival = SIZE_MAX;

    *matching = match_by(sheet, results, 0);
    for (size_t column = 1; column < sheet->key_columns; column++) {
        AUTO(Matching) other = match_by(sheet, results, column);
        if (other.claims == matching->claims && contradict(sheet, matching, &other))
            rival = column;
        if (other.claims <= matching->claims)
            continue;
        Matching worse = *matching;
        *matching = other;
        other = worse;
        rival = SIZE_MAX;
    }
    if (!matching->claims)
        return error_usage(err,
                           "%s has none of these students; is it another assignment's? A download "
                           "from the same site must have the sheet's ids, beside the same names",
                           sheet->path);
    return rival == SIZE_MAX ||
           error_usage(err,
                       "%s: the columns \"%s\" and \"%s\" fit the students equally well, and give "
                       "them different rows; name their folders after one that leaves no doubt",
                       sheet->path, csv_cell(sheet->header, matching->column),
                       csv_cell(sheet->header, rival));
}

void matching_free(Matching *matching)
{
    free(matching->students);
    free(matching->owners);
    free(matching->is_claimed);
}
