#include "package/destination.h"

#include "workspace/archive/archive.h"

#include <stdio.h>
#include <sys/stat.h>

bool destination_open(Destination *destination, const char *path, const Host *host, Error *err)
{
    bool is_zip = is_zip_name(path) || text_ends_with(path, ".kpp");
    AUTO(Text) target = path_resolve(path);
    AUTO(Text) parent = path_parent(target);
    AUTO(Text) prefix = path_join(is_zip ? host->cache.temporary : parent, ".gauntlet-package-");
    AUTO(Text) stem = path_stem(target);
    AUTO(Strings) present = {0};

    *destination = (Destination){path, .is_zip = is_zip};
    if (is_zip ? path_is_folder(path)
               : path_exists(path) && (!folder_list(path, &present, err) || present.count))
        return error_usage(err, "%s exists already, and only a zip or an empty folder is replaced",
                           path);
    if (!folder_make(parent, err) ||
        !temp_folder_claim(prefix, &destination->hidden, &destination->lock, err))
        return false;
    destination->folder = path_join(destination->hidden, *stem && *stem != '.' ? stem : "package");
    return folder_make(destination->folder, err);
}

bool destination_commit(const Destination *destination, Error *err)
{
    AUTO(Text) target = path_resolve(destination->path);

    if (destination->is_zip)
        return archive_pack(destination->hidden, destination->path, err);
    return (chmod(destination->folder, 0755) == 0 && rename(destination->folder, target) == 0) ||
           error_system(err, "cannot make %s", destination->path);
}

void destination_close(Destination *destination)
{
    temp_folder_remove(&destination->hidden);
    fd_close(&destination->lock);
    text_free(&destination->folder);
}
