/* A new folder or zip, which is put together out of sight and then appears whole. */
#pragma once

#include "base/error.h"
#include "base/files.h"
#include "run/toolchain/host.h"

typedef struct {
    const char *path;
    bool is_zip;
    TempFolder hidden;
    Fd lock;
    char *folder; /* To be filled. In a zip it is the top folder, and named as the zip is. */
} Destination;

/* Fails if there is anything but a zip or an empty folder. */
bool destination_open(Destination *destination, const char *path, const Host *host, Error *err);
bool destination_commit(const Destination *destination, Error *err);
void destination_close(Destination *destination);
DEFINE_AUTO(Destination, destination_close)
