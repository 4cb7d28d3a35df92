#include "workspace/cases/pairing.h"

#include "base/blob.h"
#include "base/json.h"
#include "workspace/cases/extras.h"

#include <ctype.h>
#include <strings.h>

/* NAME.in goes with NAME.ans or NAME.out. Any other file is told by the words in its path: without
 * "input" and "output", input/input00.txt and output/output00.txt are both 00. */

typedef enum { SIDE_NONE, SIDE_INPUT, SIDE_ANSWER } Side;

typedef struct {
    const char *path;
    char *key;
    Side side;
    bool is_used;
    bool takes_hints; /* Words that pair no file count too. */
    bool is_expected; /* A word says that it is no program's own output. */
} File;

typedef ARRAY(File) Files;
typedef ARRAY(File *) FileList;

static Side side_of(File *file, Str word, bool is_extension)
{
    AUTO(Text) text = str_copy(word);

    text_to_lower_case(text);
    if (strings_contain(STRINGS("in", "inp", "input", "inputs", "stdin"), text))
        return SIDE_INPUT;
    bool is_expected =
        strings_contain(STRINGS("ans", "answer", "answers", "expected"), text) ||
        (is_extension && strings_contain(STRINGS("a", "ok", "exp", "sol"), text)) ||
        (file->takes_hints && strings_contain(STRINGS("correct", "right", "good", "gold", "golden",
                                                      "ok", "exp", "expect", "ref", "reference"),
                                              text));
    file->is_expected |= is_expected;
    return is_expected || strings_contain(STRINGS("out", "output", "outputs", "stdout"), text) ||
                   (is_extension && !strcmp(text, "res"))
               ? SIDE_ANSWER
               : SIDE_NONE;
}

/* USACO's older tests are I.1 and O.1. */
static bool read_initial(File *file)
{
    const char *name = path_name(file->path);

    if (strlen(name) < 3 || name[1] != '.' || !text_matches(name, "^[IO]\\.[0-9]+$"))
        return false;
    file->side = *name == 'I' ? SIDE_INPUT : SIDE_ANSWER;
    file->key = text_format("%.*s%s", (int)(name - file->path), file->path, name + 2);
    return true;
}

/* The last such word decides. */
static void read_words(File *file)
{
    if (read_initial(file))
        return;
    const char *extension = path_extension(file->path);
    const char *end = !strcasecmp(extension, ".txt") || !strcasecmp(extension, ".dat")
                          ? extension
                          : strchr(file->path, '\0');
    Buf key = {0};

    for (const char *at = file->path, *next; at < end; at = next) {
        for (next = at + 1; next < end && is_ascii_letter(*at) && is_ascii_letter(*next) &&
                            !(islower((unsigned char)next[-1]) && isupper((unsigned char)*next));)
            next++;
        Side side = side_of(file, (Str){at, (size_t)(next - at)},
                            next == end && at > file->path && at[-1] == '.');
        file->side = side ? side : file->side;
        if (!side)
            buf_append(&key, (Str){at, (size_t)(next - at)});
        else if (key.length && strchr(next == end ? "._- /" : "._- ", key.data[key.length - 1]))
            buf_resize(&key, key.length - 1);
        else if (next < end && strchr("._- /", *next) &&
                 (!key.length || key.data[key.length - 1] == '/'))
            next++;
    }
    file->key = key.length ? buf_take(&key) : text_copy("1");
    buf_free(&key);
}

bool is_input_name(const char *path)
{
    File file = {.path = path};

    read_words(&file);
    AUTO(Text) key = file.key;
    return file.side == SIDE_INPUT && text_matches(path_name(key), "^[^.]*[0-9][^.]*(\\.[0-9]+)*$");
}

static int path_order(const void *a, const void *b)
{
    return strcmp(((const File *)a)->path, ((const File *)b)->path);
}

static File *find(const Files *files, const char *stem, const char *extension)
{
    AUTO(Text) path = text_format("%s%s", stem, extension);

    return files->count ? bsearch(&(File){.path = path}, files->items, files->count, sizeof(File),
                                  path_order)
                        : NULL;
}

static char *use(File *file)
{
    if (!file)
        return NULL;
    file->is_used = true;
    return text_copy(file->path);
}

/* Those of the same name are one. */
static StoredCase *case_named(StoredCases *cases, json_t *places, Str name)
{
    AUTO(Text) key = str_copy(name);

    if (!json_object_get(places, key)) {
        json_object_set_new_nocheck(places, key, json_integer((json_int_t)cases->count));
        PUSH(cases, (StoredCase){text_copy(key), .stem = text_copy(key)});
    }
    return &cases->items[json_integer_value(json_object_get(places, key))];
}

static void take_extras(Files *files, StoredCases *cases, json_t *places, bool are_folders)
{
    AUTO(Strings) marks = {0};

    for (ExtraKind kind = 0; kind < EXTRA_COUNT; kind++)
        PUSH(&marks, text_format("%s/", EXTRA_EXTENSIONS[kind]));
    FOR_EACH (file, files)
        for (ExtraKind kind = 0; kind < EXTRA_COUNT && !file->is_used; kind++) {
            const char *end =
                are_folders ? strstr(file->path, marks.items[kind]) : path_extension(file->path);
            if (extra_is_folder(kind) != are_folders || !end ||
                (!are_folders && strcmp(end, EXTRA_EXTENSIONS[kind]) != 0))
                continue;
            case_named(cases, places, (Str){file->path, (size_t)(end - file->path)})->extras |=
                1U << kind;
            file->is_used = true;
        }
}

static void take_named(Files *files, StoredCases *cases, json_t *places, const char *extension,
                       bool needs_both)
{
    FOR_EACH (file, files) {
        if (file->is_used || strcmp(path_extension(file->path), extension) != 0)
            continue;
        AUTO(Text) stem =
            str_copy(str_head(str(file->path), strlen(file->path) - strlen(extension)));
        File *input = find(files, stem, ".in"), *answer = find(files, stem, ".ans");
        answer = answer ? answer : find(files, stem, ".out");
        if ((needs_both && !answer) || (answer && answer->is_used) ||
            (!strcmp(extension, ".out") && !json_object_get(places, stem)))
            continue;
        StoredCase *item = case_named(cases, places, str(stem));
        if (item->input || item->answer)
            continue;
        item->input = use(input);
        item->answer = use(answer);
    }
}

static int key_order(const void *a, const void *b)
{
    const File *first = *(File *const *)a, *second = *(File *const *)b;
    int order = strcasecmp(first->key, second->key);

    return order ? order : strcmp(first->path, second->path);
}

/* A file without such a word is the input if no other is. */
static bool take_alike(File **first, File **end, StoredCases *cases, json_t *places, Error *err)
{
    File *sides[3] = {0}, *rivals[3] = {0};

    for (File **file = first; file < end; file++)
        (sides[(*file)->side] ? rivals : sides)[(*file)->side] = *file;
    Side input = sides[SIDE_INPUT] ? SIDE_INPUT : SIDE_NONE,
         doubled = rivals[input] ? input : SIDE_ANSWER;
    if (!sides[input] || !sides[SIDE_ANSWER])
        return true;
    if (rivals[doubled])
        return error_usage(err, "%s and %s could both go with %s; remove or rename one",
                           sides[doubled]->path, rivals[doubled]->path,
                           sides[doubled == input ? SIDE_ANSWER : input]->path);
    StoredCase *item = case_named(cases, places, str(sides[input]->key));
    if (!item->input) {
        item->input = use(sides[input]);
        item->answer = use(sides[SIDE_ANSWER]);
    }
    return true;
}

static bool take_worded(Files *files, StoredCases *cases, json_t *places, Error *err)
{
    FileList rest = {0};
    bool taken = true;

    FOR_EACH (file, files)
        if (!file->is_used) {
            read_words(file);
            PUSH(&rest, file);
        }
    SORT(&rest, key_order);
    for (size_t first = 0, end = 0; taken && first < rest.count; first = end) {
        while (end < rest.count && !strcasecmp(rest.items[first]->key, rest.items[end]->key))
            end++;
        taken = take_alike(rest.items + first, rest.items + end, cases, places, err);
    }
    free(rest.items);
    return taken;
}

/* The key of a path under which its rivals are found, in lower case; NULL if it is no answer. */
static char *answer_key(File *file)
{
    file->takes_hints = true;
    read_words(file);
    if (file->side != SIDE_ANSWER)
        text_free(&file->key);
    if (file->key)
        text_to_lower_case(file->key);
    return file->key;
}

static bool files_agree(const char *folder, const char *first, const char *second)
{
    AUTO(Text) first_path = path_join(folder, first);
    AUTO(Text) second_path = path_join(folder, second);
    AUTO(Blob) one = {0};
    AUTO(Blob) other = {0};
    Error unreadable;

    return blob_load(&one, first_path, &unreadable) &&
           blob_load(&other, second_path, &unreadable) &&
           str_equal(str_trim(blob_view(&one)), str_trim(blob_view(&other)));
}

bool cases_require_sure_answers(const char *folder, const StoredCases *cases, const Strings *unused,
                                Error *err)
{
    AUTO(Json) doubtful = json_object();

    for (size_t i = 0; unused->count && i < cases->count; i++) {
        File answer = {.path = cases->items[i].answer};
        AUTO(Text) key = answer.path ? answer_key(&answer) : NULL;
        if (key && !answer.is_expected)
            json_object_set_new_nocheck(doubtful, key, json_integer((json_int_t)i));
    }
    FOR_EACH (path, unused) {
        AUTO(Text) key = answer_key(&(File){.path = *path});
        const json_t *place = key ? json_object_get(doubtful, key) : NULL;
        const StoredCase *item = place ? &cases->items[json_integer_value(place)] : NULL;
        if (item && !files_agree(folder, item->answer, *path))
            return error_usage(err, "%s and %s could both go with %s; remove or rename one", *path,
                               item->answer, item->input ? item->input : item->name);
    }
    return true;
}

bool cases_pair(const Strings *paths, StoredCases *cases, Strings *unused, Error *err)
{
    AUTO(Json) places = json_object();
    Files files = {0};

    FOR_EACH (path, paths)
        PUSH(&files, (File){.path = *path});
    take_extras(&files, cases, places, true);
    take_extras(&files, cases, places, false);
    take_named(&files, cases, places, ".in", true);
    bool paired = take_worded(&files, cases, places, err);
    take_named(&files, cases, places, ".in", false);
    take_named(&files, cases, places, ".ans", false);
    take_named(&files, cases, places, ".out", false);
    FOR_EACH (file, &files) {
        if (!file->is_used)
            strings_add(unused, file->path);
        free(file->key);
    }
    free(files.items);
    return paired;
}

void stored_case_free(StoredCase *item)
{
    free(item->name);
    free(item->stem);
    free(item->input);
    free(item->answer);
}
