#include "workspace/adding/draft.h"

#include "workspace/config/config.h"
#include "workspace/config/problem_write.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const KINDS[] = {"generator", "reference", "cases", "submissions"};
/* A file in a draft that is being committed: the problem's name, then the kinds that are moved. */
static const char MOVING[] = "moving";
static const char EMPTY_CONFIG[] = "format: 1\nproblems:\n";

static char *place(const char *root, const char *kind, const char *name)
{
    AUTO(Text) inner = path_join(kind, name);
    return path_join(root, inner);
}

static bool read_config(const Draft *draft, Buf *text, Error *err)
{
    AUTO(Text) path = path_join(draft->workspace, "config.yaml");

    buf_set(text, str(EMPTY_CONFIG));
    return !path_exists(path) || file_read(path, DOCUMENT_MOST_BYTES, text, err);
}

static bool check_free(const Draft *draft, Error *err)
{
    AUTO(Buf) text = {0};
    AUTO(Config) config = {0};

    if (!read_config(draft, &text, err) ||
        !config_parse(&config, buf_view(&text), draft->workspace, err))
        return false;
    FOR_EACH (problem, &config.problems)
        if (!strcmp(problem->name, draft->name))
            return error_usage(err, "there is a problem called %s already; choose another name",
                               draft->name);
    for (size_t i = 0; i < COUNT(KINDS); i++) {
        AUTO(Text) path = place(draft->workspace, KINDS[i], draft->name);
        if (path_exists(path))
            return error_usage(err, "%s exists already; choose another name", path);
    }
    return true;
}

static bool is_configured(const Draft *draft, const char *name)
{
    AUTO(Buf) text = {0};
    AUTO(Config) config = {0};
    const Problem *problem;
    Error ignored;

    return !read_config(draft, &text, &ignored) ||
           !config_parse(&config, buf_view(&text), draft->workspace, &ignored) ||
           config_problem(&config, name, &problem, &ignored);
}

/* Takes back the folders of a commit that was killed before config.yaml named its problem. */
static void undo_killed_commits(const Draft *draft, const char *prefix)
{
    AUTO(Strings) names = {0};
    Error ignored;

    folder_list(draft->workspace, &names, &ignored);
    FOR_EACH (name, &names) {
        AUTO(Text) folder = path_join(draft->workspace, *name);
        AUTO(Text) record = path_join(folder, MOVING);
        AUTO(Buf) text = {0};
        AUTO(Strings) words = {0};
        if (text_starts_with(*name, prefix) && file_read(record, KIB, &text, &ignored))
            strings_add_pieces(&words, buf_view(&text), '\n');
        if (!words.count || !name_is_plain(words.items[0]) || is_configured(draft, words.items[0]))
            continue;
        for (size_t i = 0; i < COUNT(KINDS); i++) {
            AUTO(Text) drafted = place(folder, KINDS[i], words.items[0]);
            AUTO(Text) final = place(draft->workspace, KINDS[i], words.items[0]);
            if (strings_contain(&(Strings){words.items + 1, words.count - 1, 0}, KINDS[i]) &&
                !path_exists(drafted))
                rename(final, drafted);
        }
    }
}

bool draft_open(Draft *draft, const char *workspace, const char *name, Error *err)
{
    AUTO(Text) prefix = path_join(workspace, ".gauntlet-draft-");

    if (!name_is_plain(name))
        return error_usage(err, "\"%s\" cannot be a problem's name, which is " PLAIN_NAME_RULE,
                           name);
    draft->workspace = text_copy(workspace);
    draft->name = text_copy(name);
    draft->made_workspace = !path_exists(workspace);
    if (!folder_make(workspace, err))
        return false;
    draft->lock = open(workspace, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(draft->lock, LOCK_EX);
    undo_killed_commits(draft, path_name(prefix));
    return temp_folder_claim(prefix, &draft->folder, &draft->folder_lock, err) &&
           check_free(draft, err);
}

static char *draft_path(const Draft *draft, const char *kind, const char *path)
{
    return text_format("%s/%s/%s/%s", draft->folder, kind, draft->name, path);
}

bool draft_put(Draft *draft, const char *kind, const char *path, const Blob *contents, Error *err)
{
    AUTO(Text) target = draft_path(draft, kind, path);
    AUTO(Text) parent = path_parent(target);

    unlink(target);
    return folder_make(parent, err) && blob_save(contents, AT_FDCWD, target, err);
}

bool draft_copy(Draft *draft, const char *kind, const char *path, const char *from, Error *err)
{
    AUTO(Blob) contents = {0};
    AUTO(Text) target = draft_path(draft, kind, path);
    struct stat status;

    if (!blob_load(&contents, from, err) || !draft_put(draft, kind, path, &contents, err))
        return false;
    /* Whoever may read the copy of an executable may run it. */
    return !strcmp(kind, "cases") || access(from, X_OK) != 0 ||
           (stat(target, &status) == 0 &&
            chmod(target, status.st_mode | (status.st_mode & 0444) >> 2) == 0) ||
           error_system(err, "cannot make %s executable", target);
}

static void add_problem(const Draft *draft, const Buf *settings, int indent, const char *line_end,
                        Buf *out)
{
    /* A plain name needs no escapes, and only this one means something else. */
    buf_printf(out, strcmp(draft->name, "null") == 0 ? "%*s\"%s\":%s" : "%*s%s:%s", indent, "",
               draft->name, line_end);
    for (Str rest = buf_view(settings), line; str_split(&rest, '\n', &line);)
        buf_printf(out, "%*s%.*s%s", line.length ? 2 * indent : 0, "", STR_ARGS(line), line_end);
}

bool draft_write_config(Draft *draft, const Problem *problem, Error *err)
{
    AUTO(Text) path = path_join(draft->folder, "config.yaml");
    AUTO(Buf) text = {0};

    AUTO(Buf) settings = {0};
    problem_write(problem, &settings);
    buf_append(&text, str(EMPTY_CONFIG));
    add_problem(draft, &settings, 2, "\n", &text);
    return file_replace(path, buf_view(&text), err);
}

/* Just after the last line of `problems` that is not blank or a comment for what follows. */
static size_t end_of_problems(Str text, size_t key_line)
{
    size_t end = 0, number = 0;

    for (Str rest = text, line; str_split(&rest, '\n', &line);) {
        bool indented = line.length && is_space(line.data[0]), blank = !str_trim(line).length;
        if (++number > key_line && !indented && !blank && line.data[0] != '#')
            break;
        if (number == key_line || (indented && !blank))
            end = text.length - rest.length;
    }
    return end;
}

static bool extend_config(const Draft *draft, Str old, Buf *text, Error *err)
{
    const char *line_end = str_contains(old, "\r\n") ? "\r\n" : "\n";
    AUTO(Config) config = {0};
    AUTO(Arena) arena = {0};
    const Node *root, *problems = NULL;
    const Problem *added;
    size_t end = old.length;

    if (!document_parse(old, "config.yaml", &arena, &root, err))
        return false;
    for (size_t i = 0; i < root->keys.count; i++) {
        if (strcmp(root->keys.items[i]->text, "problems") != 0)
            continue;
        problems = root->values.items[i];
        end = end_of_problems(old, root->keys.items[i]->line);
    }
    Str before = str_head(old, end);
    if (problems && problems->kind == NODE_MAP && !problems->keys.count &&
        str_is(str_skip(str_trim(before), str_trim(before).length - 2), "{}"))
        before = str_trim(str_head(before, (size_t)(str_trim(before).data - before.data) +
                                               str_trim(before).length - 2));
    buf_append(text, before);
    buf_printf(text, "%s", before.length && before.data[before.length - 1] != '\n' ? line_end : "");
    if (!problems)
        buf_printf(text, "problems:%s", line_end);
    bool has_others = problems && problems->keys.count;
    buf_append(text, str(has_others ? line_end : ""));
    add_problem(draft, &draft->settings, has_others ? (int)problems->keys.items[0]->column - 1 : 2,
                line_end, text);
    buf_append(text, str_skip(old, end));
    return (config_parse(&config, buf_view(text), draft->workspace, err) &&
            config_problem(&config, draft->name, &added, err)) ||
           error_wrap(err, "cannot add to config.yaml unless `problems` is written with one key a "
                           "line; it would give");
}

static bool move_kind(const Draft *draft, const char *kind, bool back, Error *err)
{
    AUTO(Text) drafted = place(draft->folder, kind, draft->name);
    AUTO(Text) final = place(draft->workspace, kind, draft->name);
    AUTO(Text) parent = path_parent(final);

    if (back)
        return rename(final, drafted) == 0 && rmdir(parent) == 0;
    return !path_exists(drafted) ||
           (folder_make(parent, err) &&
            (rename(drafted, final) == 0 || error_system(err, "cannot make %s", final)));
}

static bool record_moves(const Draft *draft, Error *err)
{
    AUTO(Text) path = path_join(draft->folder, MOVING);
    AUTO(Buf) text = {0};

    buf_printf(&text, "%s\n", draft->name);
    for (size_t i = 0; i < COUNT(KINDS); i++) {
        AUTO(Text) drafted = place(draft->folder, KINDS[i], draft->name);
        if (path_exists(drafted))
            buf_printf(&text, "%s\n", KINDS[i]);
    }
    return file_create(AT_FDCWD, path, buf_view(&text), 0644, err);
}

bool draft_commit(Draft *draft, Error *err)
{
    AUTO(Text) path = path_join(draft->workspace, "config.yaml");
    AUTO(Buf) old = {0};
    AUTO(Buf) text = {0};
    size_t moved = 0;

    if (!read_config(draft, &old, err) || !extend_config(draft, buf_view(&old), &text, err) ||
        !record_moves(draft, err))
        return false;
    while (moved < COUNT(KINDS) && move_kind(draft, KINDS[moved], false, err))
        moved++;
    if (moved == COUNT(KINDS) && file_replace(path, buf_view(&text), err))
        return true;
    while (moved--)
        move_kind(draft, KINDS[moved], true, err);
    return false;
}

void draft_close(Draft *draft)
{
    temp_folder_remove(&draft->folder);
    if (draft->made_workspace)
        rmdir(draft->workspace); /* If nothing came of it. */
    fd_close(&draft->folder_lock);
    fd_close(&draft->lock);
    text_free(&draft->workspace);
    text_free(&draft->name);
    buf_free(&draft->settings);
    *draft = (Draft){0};
}
