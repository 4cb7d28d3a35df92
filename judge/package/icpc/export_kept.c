#include "package/icpc/export_kept.h"

#include "package/imported.h"
#include "run/problem/set_aside.h"

static char *kept_path(const Export *export, const char *name)
{
    AUTO(Text) folder =
        path_join(export->roles->host->config->folder, export->roles->problem->package.files);

    return path_join(folder, name);
}

bool export_list_kept(Export *export, Error *err)
{
    AUTO(Text) folder = export->roles->problem->package.files ? kept_path(export, "") : NULL;

    return !folder || folder_walk(folder, &export->kept, err) || error_blame(err, ERROR_USAGE);
}

/* What follows the case's name in that of one of its files, such as ".hint"; or NULL. */
static const char *case_extension(const char *file, const char *case_name)
{
    Str rest = str(file);

    return str_take_prefix(&rest, "data/") && str_take_prefix(&rest, case_name) && rest.length &&
                   rest.data[0] == '.' && text_matches(rest.data, "^(\\.in|\\.ans)?\\.[^./]*$")
               ? rest.data
               : NULL;
}

bool export_kept_of_case(Export *export, const char *case_name, const char *start, json_t *settings,
                         Error *err)
{
    FOR_EACH (file, &export->kept) {
        const char *extension = case_extension(*file, case_name);
        if (!extension)
            continue;
        AUTO(Text) from = kept_path(export, *file);
        AUTO(Text) to = text_format("%s%s", start, extension);
        AUTO(Buf) text = {0};
        bool is_hint = !strcmp(extension, ".hint");
        bool is_setting = !export->legacy && (is_hint || !strcmp(extension, ".desc"));
        if (!(is_setting ? file_read(from, MIB, &text, err) : export_copy(export, to, from, err)))
            return false;
        if (is_setting)
            json_put(settings, is_hint ? "hint" : "description",
                     json_bytes(str_trim(buf_view(&text))));
    }
    return true;
}

static bool is_of_a_case(const Export *export, const char *file)
{
    FOR_EACH (item, &export->verified.cases.cases)
        if (case_extension(file, item->name))
            return true;
    return false;
}

/* A validator that cannot be run here gives way to one of gauntlet's that has its name. */
static char *free_name(const char *file, const Strings *validators)
{
    const char *below = path_below(file, "input_validators");
    AUTO(Text) program = str_copy((Str){below, strcspn(below, "/")});

    return below != file && strings_contain(validators, program)
               ? text_format("input_validators/imported-%s", below)
               : text_copy(file);
}

bool export_kept(Export *export, Error *err)
{
    AUTO(Text) folder = path_join(export->folder, "input_validators");
    AUTO(Strings) validators = {0};

    if (!folder_list(folder, &validators, err))
        return false;
    FOR_EACH (file, &export->kept) {
        AUTO(Text) from = kept_path(export, *file);
        AUTO(Text) to = free_name(*file, &validators);
        if (is_of_a_case(export, *file))
            continue;
        if (path_within(*file, POLYGON_VALIDATORS))
            LEAVE_OUT(export, "%s is left out: it follows Polygon's convention", from);
        else if (path_within(*file, "data/secret"))
            LEAVE_OUT(export, "%s is left out: it belongs to no case", from);
        else if (!export_copy(export, to, from, err))
            return false;
    }
    return true;
}
