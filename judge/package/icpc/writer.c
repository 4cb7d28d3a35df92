#include "package/icpc/writer.h"

#include "workspace/config/emit.h"

#include <fcntl.h>
#include <unistd.h>

static bool put_file(Export *export, const char *name, Str contents, bool is_executable, Error *err)
{
    AUTO(Text) path = path_join(export->folder, name);
    AUTO(Text) parent = path_parent(path);
    bool is_script = !strcmp(path_name(name), "build") || !strcmp(path_name(name), "run");

    return folder_make(parent, err) &&
           file_create(AT_FDCWD, path, contents, is_script || is_executable ? 0755 : 0644, err);
}

bool export_put(Export *export, const char *name, Str contents, Error *err)
{
    return put_file(export, name, contents, false, err);
}

bool export_copy(Export *export, const char *name, const char *from, Error *err)
{
    enum { LARGEST = 1024 * MIB }; /* Of any file but a case. */
    AUTO(Buf) text = {0};

    return file_read(from, LARGEST, &text, err) &&
           put_file(export, name, buf_view(&text), access(from, X_OK) == 0, err);
}

bool export_put_yaml(Export *export, const char *name, json_t *settings, Error *err)
{
    AUTO(Json) taken = settings;
    AUTO(Buf) text = {0};

    yaml_emit(taken, &text);
    return export_put(export, name, buf_view(&text), err);
}

Verdict export_verdict(const PlacedCase *placed, const Assessment *solution)
{
    const Outcome *outcome = &solution->result.outcomes[placed->index];

    return placed->takes_part_marks && outcome->score > 0 ? VERDICT_AC : outcome->verdict;
}

void export_close(Export *export)
{
    FOR_EACH (placed, &export->cases)
        free(placed->name);
    free(export->cases.items);
    free(export->graders.items);
    strings_free(&export->kept);
    self_tests_free(&export->self_tests);
    verification_free(&export->verified);
    strings_free(&export->left_out);
}

char *package_file_name(const char *name)
{
    char *safe = text_copy(name);

    for (char *at = safe; *at; at++)
        *at = is_word_letter(*at) || (at > safe && strchr("-.", *at)) ? *at
              : *at == '/'                                            ? '-'
                                                                      : '_';
    return safe;
}
