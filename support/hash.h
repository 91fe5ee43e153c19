/* SHA-256, through libmd. */
#pragma once

#include <sha2.h>
#include <stddef.h>
#include <stdint.h>

/* In hexadecimal, as sha256sum prints it. That of a file that cannot be read is "". */
const char *wb_sha256(const void *bytes, size_t length);
const char *wb_sha256_of_file(const char *path);

/* For bytes that come in pieces. More may be added after the text has been asked for. */
typedef SHA2_CTX wb_digest;
wb_digest wb_digest_start(void);
void wb_digest_add(wb_digest *digest, const void *bytes, size_t length);
const char *wb_digest_text(wb_digest digest);

/* Folds the bytes of a file, or of text, into a short fingerprint, which starts as 0. */
uint64_t wb_hash_file(uint64_t hash, const char *path);
uint64_t wb_hash_text(uint64_t hash, const char *text);
