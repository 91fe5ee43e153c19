#include "support/hash.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "support/memory.h"

wb_digest wb_digest_start(void) {
    wb_digest digest;
    SHA256Init(&digest);
    return digest;
}

void wb_digest_add(wb_digest *digest, const void *bytes, size_t length) {
    SHA256Update(digest, bytes, length);
}

const char *wb_digest_text(wb_digest digest) {
    return SHA256End(&digest, wb_keep(SHA256_DIGEST_STRING_LENGTH, 1));
}

const char *wb_sha256(const void *bytes, size_t length) {
    wb_digest digest = wb_digest_start();
    wb_digest_add(&digest, bytes, length);
    return wb_digest_text(digest);
}

/* The path may be any word of a command, so a pipe that it happens to name is not waited for. */
const char *wb_sha256_of_file(const char *path) {
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return "";
    wb_digest digest = wb_digest_start();
    char block[1 << 16];
    ssize_t count = 0;
    while ((count = read(fd, block, sizeof block)) > 0)
        wb_digest_add(&digest, block, (size_t)count);
    close(fd);
    return count == 0 ? wb_digest_text(digest) : "";
}

uint64_t wb_hash_text(uint64_t hash, const char *text) {
    uint8_t sum[SHA256_DIGEST_LENGTH];
    wb_digest digest = wb_digest_start();
    wb_digest_add(&digest, &hash, sizeof hash);
    wb_digest_add(&digest, text, strlen(text));
    SHA256Final(sum, &digest);
    memcpy(&hash, sum, sizeof hash);
    return hash;
}

uint64_t wb_hash_file(uint64_t hash, const char *path) {
    const char *sum = wb_sha256_of_file(path);
    return *sum ? wb_hash_text(hash, sum) : hash;
}
