// The two formats that share the extension .hex: Verilog's $readmemh, and Intel's records.
#include "import/memory/loader.h"

#include <string.h>

enum { DATA, END_OF_FILE, SEGMENT_ADDRESS, START_SEGMENT, LINEAR_ADDRESS, START_LINEAR };
enum { HEADER_BYTES = 4, MAX_RECORD_BYTES = HEADER_BYTES + 255 + 1 };

static bool skip(memory_loader *l)
{
    for (memory_skip(l, "//"); memory_next_is(l, "/*"); memory_skip(l, "//")) {
        if (!memory_skip_comment(l, "/*", "*/"))
            return false;
    }
    return true;
}

// file = { word | "@" address }
static bool load_words(memory_loader *l)
{
    memory_number value;
    for (uint64_t address = 0; *l->at;) {
        const char *start = l->at;
        if (memory_next_is(l, "@")) {
            if (!memory_scan_count(l, 16, &address))
                return false;
        } else if (!memory_scan_number(l, 16, true, &value) || !memory_put(l, address++, &value)) {
            return false;
        } else if (!l->image && !strpbrk((char[]){start[0], start[1], 0}, "xX_")) {
            // Leading zeros say how wide the words are meant to be.
            size_t digits = strspn(start, "0123456789abcdefABCDEF");
            l->width = (unsigned)MAX(l->width, MIN(4 * digits, MEMORY_MAX_WIDTH));
        }
        if (!skip(l))
            return false;
    }
    return true;
}

// record = ":" length address(2 bytes) type { byte } checksum
static bool read_record(memory_loader *l, uint8_t *bytes)
{
    if (!memory_next_is(l, ":"))
        return memory_expected(l, "a record, such as the last one, :00000001FF");
    unsigned count = 0, sum = 0;
    for (; count < MAX_RECORD_BYTES && g_ascii_isxdigit(l->at[0]) && g_ascii_isxdigit(l->at[1]);
         l->at += 2) {
        bytes[count] =
            (uint8_t)(g_ascii_xdigit_value(l->at[0]) << 4 | g_ascii_xdigit_value(l->at[1]));
        sum += bytes[count++];
    }
    if (count != HEADER_BYTES + bytes[0] + 1U)
        return memory_fail(l, "this record is not as long as its first byte says");
    return sum % 256 == 0 || memory_fail(l, "this record's checksum is wrong");
}

// As in Quartus, addresses count words, and a word's first byte is its highest.
static bool put_words(memory_loader *l, uint64_t address, const uint8_t *data, unsigned length,
                      unsigned word_bytes)
{
    if (length % word_bytes)
        return memory_fail(l, "this record does not hold whole words of %u bytes", word_bytes);
    memory_number value = {.used = (word_bytes + 7) / 8};
    for (unsigned start = 0; start < length; start += word_bytes) {
        memset(value.limbs, 0, value.used * sizeof *value.limbs);
        for (unsigned i = 0; i < word_bytes; i++)
            value.limbs[i / 8] |= (uint64_t)data[start + word_bytes - 1 - i] << i % 8 * 8;
        if (!memory_put(l, address++, &value))
            return false;
    }
    return true;
}

static bool load_records(memory_loader *l)
{
    uint64_t base = 0, previous = 0, previous_words = 0, previous_bytes = 0;
    l->width = 8;
    for (;; memory_skip(l, NULL)) {
        uint8_t bytes[MAX_RECORD_BYTES] = {0};
        if (!read_record(l, bytes))
            return false;
        unsigned length = bytes[0], type = bytes[3];
        const uint8_t *data = bytes + HEADER_BYTES;
        if (type == END_OF_FILE)
            return true;
        if (type > START_LINEAR)
            return memory_fail(l, "there is no record of type %u", type);
        if (type == SEGMENT_ADDRESS || type == LINEAR_ADDRESS)
            base = (uint64_t)(data[0] << 8 | data[1]) << (type == SEGMENT_ADDRESS ? 4 : 16);
        if (type != DATA || length == 0)
            continue;

        uint64_t address = base + (unsigned)(bytes[1] << 8 | bytes[2]);
        unsigned word_bytes = MIN(MAX((l->shape.width + 7) / 8, 1), length);
        if (address > previous && address < previous + previous_words)
            return memory_fail(l, "this record overlaps the one before, so the file's words are "
                                  "wider than the memory's");
        if (previous_words > 1 && word_bytes > 1 && address == previous + previous_bytes)
            return memory_fail(l, "this file's addresses count bytes; read it into 8-bit words");
        if (!put_words(l, address, data, length, word_bytes))
            return false;
        previous = address;
        previous_words = length / word_bytes;
        previous_bytes = length;
    }
}

bool memory_load_hex(memory_loader *l)
{
    return skip(l) && (*l->at == ':' ? load_records(l) : load_words(l));
}
