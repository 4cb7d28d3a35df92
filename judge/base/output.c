#include "base/output.h"

#include "base/paths.h"
#include "base/text.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* It always has the same name, so what a killed run left is used again. A lock keeps writers apart.
 */
static int open_temporary(const char *path)
{
    for (;;) {
        int fd = open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        struct stat held, named;
        if (fd < 0)
            return -1;
        flock(fd, LOCK_EX);
        bool is_current =
            fstat(fd, &held) == 0 && lstat(path, &named) == 0 && held.st_ino == named.st_ino;
        if (is_current && ftruncate(fd, 0) == 0)
            return fd;
        close(fd);
        if (is_current)
            return -1;
    }
}

bool output_open(Output *output, const char *path, Error *err)
{
    struct stat old;
    bool existed = stat(path, &old) == 0;

    if (existed && !S_ISREG(old.st_mode)) {
        output->path = text_copy(path);
        output->stream = fopen(path, "we");
        return output->stream || error_system(err, "cannot write %s", path);
    }
    output->path = path_resolve(path); /* A link stays a link. */
    AUTO(Text) folder = path_parent(output->path);
    output->temporary = text_format("%s/.%.200s.gauntlet.tmp", folder, path_name(output->path));
    int fd = open_temporary(output->temporary);
    if (fd >= 0 && existed)
        fchmod(fd, old.st_mode & 0777);
    output->stream = fd < 0 ? NULL : fdopen(fd, "w");
    return output->stream || error_system(err, "cannot write %s", path);
}

bool output_commit(Output *output, Error *err)
{
    if (fflush(output->stream) != 0 || ferror(output->stream) ||
        (output->temporary &&
         (fsync(fileno(output->stream)) != 0 || rename(output->temporary, output->path) != 0)))
        return error_system(err, "cannot write %s", output->path);
    text_free(&output->temporary);
    return true;
}

void output_close(Output *output)
{
    if (output->temporary)
        unlink(output->temporary);
    if (output->stream)
        fclose(output->stream);
    text_free(&output->temporary);
    text_free(&output->path);
}
