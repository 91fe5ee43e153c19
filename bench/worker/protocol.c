/* On the socket a message is its count and sizes, and then its parts. The receiver trusts none of
 * it, since users' code may have written over the worker's memory. */
#include "bench/worker/protocol.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "support/files.h"

#define HEADER_BYTES offsetof(wb_message, parts)

void wb_message_add(wb_message *message, const void *part, size_t bytes) {
    message->parts[message->count] = (void *)part;
    message->bytes[message->count++] = bytes;
}

void wb_message_add_text(wb_message *message, const char *text) {
    wb_message_add(message, text, text ? strlen(text) : 0);
}

bool wb_message_send(int socket, const wb_message *message) {
    struct iovec pieces[1 + WB_MAX_PARTS] = {{(void *)message, HEADER_BYTES}};
    for (size_t i = 0; i < message->count; i++)
        pieces[1 + i] = (struct iovec){message->parts[i], message->bytes[i]};
    for (struct iovec *next = pieces, *end = pieces + 1 + message->count; next < end;) {
        const struct msghdr rest = {.msg_iov = next, .msg_iovlen = (size_t)(end - next)};
        const ssize_t count = sendmsg(socket, &rest, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return false;
        size_t sent = (size_t)WB_MAX(count, 0);
        for (; next < end && sent >= next->iov_len; next++)
            sent -= next->iov_len;
        if (next < end)
            *next = (struct iovec){(char *)next->iov_base + sent, next->iov_len - sent};
    }
    return true;
}

bool wb_message_receive(int socket, size_t most_bytes, wb_message *message) {
    *message = (wb_message){0};
    bool whole = wb_read_all(socket, message, HEADER_BYTES) && message->count <= WB_MAX_PARTS;
    for (size_t i = 0; whole && i < message->count; i++) {
        const size_t bytes = message->bytes[i];
        message->parts[i] = bytes <= most_bytes ? wb_array_room(WALKBENCH_CHAR, bytes) : NULL;
        whole = message->parts[i] && wb_read_all(socket, message->parts[i], bytes);
    }
    if (!whole)
        wb_message_free(message);
    return whole;
}

void wb_message_free(wb_message *message) {
    for (size_t i = 0; i < WB_MAX_PARTS; i++)
        free(message->parts[i]);
    *message = (wb_message){0};
}

wb_array wb_message_take(wb_message *message, size_t part, walkbench_type type) {
    const wb_array array = {message->parts[part], message->bytes[part] / wb_types[type].size, type};
    message->parts[part] = NULL;
    return array;
}

void *wb_answer_send(const wb_answer *answer, wb_answer_head *head, wb_message *message) {
    *head = (wb_answer_head){answer->kind,       answer->residue,  answer->probability,
                             answer->items.type, answer->single,   answer->in_place,
                             answer->silent,     answer->labelled, answer->items.count};
    char *digits = answer->kind == WB_EXACT ? wb_answer_text(answer) : NULL;
    if (answer->kind == WB_ITEMS)
        wb_message_add(message, answer->items.data, wb_array_bytes(answer->items));
    else
        wb_message_add_text(message, digits);
    return digits;
}

bool wb_answer_receive(const wb_answer_head *head, wb_message *message, size_t part,
                       wb_answer *answer) {
    if (part >= message->count || (unsigned)head->kind > WB_ITEMS ||
        (unsigned)head->type >= WB_TYPES)
        return false;
    answer->kind = head->kind;
    answer->residue = head->residue;
    answer->probability = head->probability;
    if (head->kind == WB_ITEMS) {
        free((void *)answer->items.data);
        answer->items = wb_message_take(message, part, head->type);
        answer->in_place = head->in_place;
        answer->silent = head->silent;
        answer->labelled = head->labelled && head->type == WALKBENCH_CHAR;
        answer->single = head->single && answer->items.count == 1;
    }
    return head->kind != WB_EXACT || wb_answer_parse(answer, WB_EXACT, message->parts[part]);
}

typedef struct {
    wb_answer_head head;
    size_t bytes;
} packed_head;

void wb_answer_pack(const wb_answer *answer, wb_buffer *packed) {
    packed_head first;
    wb_message message = {0};
    void *digits = wb_answer_send(answer, &first.head, &message);
    first.bytes = message.bytes[0];
    wb_buffer_add(packed, &first, sizeof first);
    if (first.bytes > 0)
        wb_buffer_add(packed, message.parts[0], first.bytes);
    free(digits);
}

bool wb_answer_unpack(wb_packed *packed, wb_answer *answer) {
    packed_head first;
    if (packed->length < sizeof first)
        return false;
    memcpy(&first, packed->bytes, sizeof first);
    if (first.bytes > packed->length - sizeof first)
        return false;
    wb_message message = {.count = 1, .bytes = {first.bytes}};
    const bool has_part = first.head.kind == WB_ITEMS || first.head.kind == WB_EXACT;
    if (has_part && !(message.parts[0] = wb_array_room(WALKBENCH_CHAR, first.bytes)))
        return false;
    if (has_part)
        memcpy(message.parts[0], packed->bytes + sizeof first, first.bytes);
    packed->bytes += sizeof first + first.bytes;
    packed->length -= sizeof first + first.bytes;
    const bool received = wb_answer_receive(&first.head, &message, 0, answer);
    free(message.parts[0]);
    return received;
}
